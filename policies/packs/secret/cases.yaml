apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  release: {app.kubernetes.io/name: postgresql, app.kubernetes.io/instance: shop}
  changed: {data.password: c2Vjb25k}
  templates: [{metadata: {name: data}}]
  postgres:
    name: db
    image: postgres:16.4
    env: [{name: POSTGRES_PASSWORD, valueFrom: {secretKeyRef: {name: db, key: password}}}]
    volumeMounts: [{name: data, mountPath: /var/lib/postgresql/data}]
  running:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db}
    spec: {volumeClaimTemplates: $templates, template: {spec: {containers: [$postgres]}}}
    status: {replicas: 1, readyReplicas: 1}
  starting: {$running: {status.readyReplicas: null}}
  claim:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: data-db-0, labels: $release, creationTimestamp: "2029-06-01T00:00:00Z"}
    spec: {volumeName: pv-1, resources: {requests: {storage: 8Gi}}}
    status: {phase: Bound}
object:
  apiVersion: v1
  kind: Secret
  metadata: {name: db, namespace: shop, labels: $release}
  data: {password: Zmlyc3Q=, MYSQL_ROOT_PASSWORD: Zmlyc3Q=, metrics-token: Zmlyc3Q=}
cases:
  secret/first-start-key:
    - name: a chart draws a new password
      edit: $changed
      cluster: $running
      expect: warn
      mentions: ["data.password: changed", StatefulSet db gives it to PostgreSQL as POSTGRES_PASSWORD]
    - {name: another key, edit: {data.metrics-token: c2Vjb25k}, cluster: $running, expect: allow}
    - {name: another Secret, given: {metadata.name: wiki}, edit: $changed, cluster: $running, expect: allow}
    - {name: through stringData, edit: {stringData.password: second}, cluster: $running, expect: warn}
    - name: the same value through stringData
      edit: {data.password: null, stringData.password: first}
      cluster: $running
      expect: allow
    - {name: the key goes, edit: {data.password: null}, cluster: $running, expect: warn, mentions: deleted}
    - {name: the Secret goes, delete: {}, cluster: $running, expect: warn}
    - {name: the database has never started, edit: $changed, cluster: $starting, expect: allow}
    - {name: workloads cannot be read, edit: $changed, cluster: $running, unavailable: StatefulSet, expect: pass}
    - name: an operator sets it in the database too
      edit: $changed
      cluster:
        $running: {metadata.ownerReferences: [{apiVersion: db.example.com/v1, kind: Acme, name: db, controller: true}]}
      expect: allow
    - name: only a client reads it
      edit: $changed
      cluster:
        $running:
          "spec.template.spec.containers[0].image": "ghcr.io/acme/wiki:2.1"
          "spec.template.spec.containers[0].volumeMounts[0].mountPath": /srv
      expect: allow
    - name: a Deployment takes it through envFrom
      edit: {data.MYSQL_ROOT_PASSWORD: c2Vjb25k}
      cluster:
        apiVersion: apps/v1
        kind: Deployment
        metadata: {name: db}
        spec:
          template:
            spec:
              containers:
                - name: db
                  image: "mysql:8.4"
                  envFrom: [{secretRef: {name: db}}]
                  volumeMounts: [{name: data, mountPath: /var/lib/mysql}]
              volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
        status: {replicas: 1, readyReplicas: 1}
      expect: warn
    - name: Bitnami's image reads it from a file
      edit: $changed
      cluster:
        $running:
          "spec.template.spec.containers[0].image": bitnami/postgresql:17.6.0-debian-12-r0
          "spec.template.spec.containers[0].env[0]":
            name: POSTGRES_PASSWORD_FILE
            value: /opt/bitnami/postgresql/secrets/password
          "spec.template.spec.containers[0].volumeMounts":
            - {name: data, mountPath: /bitnami/postgresql}
            - {name: secret, mountPath: /opt/bitnami/postgresql/secrets/}
          spec.template.spec.volumes: [{name: secret, secret: {secretName: db}}]
      expect: warn
    - name: made anew over an old claim
      create: {}
      cluster: [$starting, $claim]
      expect: warn
      mentions: [made anew, data-db-0]
    - name: made a minute after its claim
      create: {}
      cluster: [$starting, {$claim: {metadata.creationTimestamp: "2029-12-31T23:59:00Z"}}]
      expect: allow
    - name: installed again beside the claim that was left
      create: {}
      cluster: $claim
      expect: warn
      mentions: An earlier install
    - name: another release
      create: {'metadata.labels["app.kubernetes.io/instance"]': wiki}
      cluster: $claim
      expect: allow
---
apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  variable: {name: STORE_LOGIN, valueFrom: {secretKeyRef: {name: store, key: login}}}
  store:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: store}
    spec:
      template: {spec: {containers: [{name: store, image: "acme/store:1", env: [$variable]}]}}
      volumeClaimTemplates: [{metadata: {name: data}}]
  env: "spec.template.spec.containers[0].env"
  mounting: {$store: {$env: null, spec.template.spec.volumes: [{name: login, secret: {secretName: store}}]}}
  web:
    $store:
      kind: Deployment
      spec.volumeClaimTemplates: null
      $env:
        - $variable
        - {name: DATA_ENCRYPTION_KEY, valueFrom: {secretKeyRef: {name: store, key: key}}}
        - {name: COOKIE_ENCRYPTION, valueFrom: {secretKeyRef: {name: store, key: cookies}}}
  readsAll: {$web: {$env: null, "spec.template.spec.containers[0].envFrom": [{secretRef: {name: store}}]}}
object:
  apiVersion: v1
  kind: Secret
  metadata: {name: store, namespace: shop}
  data: {login: Zmlyc3Q=, key: Zmlyc3Q=, cookies: Zmlyc3Q=, FERNET_KEY: Zmlyc3Q=}
cases:
  secret/needed:
    - {name: deleted, delete: {}, cluster: $store, expect: warn, mentions: StatefulSet store reads it as STORE_LOGIN}
    - {name: deleted while mounted, delete: {}, cluster: $mounting, expect: warn}
    - {name: the key is removed, edit: {data.login: null}, cluster: $store, expect: warn}
    - {name: the key is emptied, edit: {data.login: ""}, cluster: $store, expect: warn, mentions: emptied}
    - name: a token is emptied
      edit: {data.login: ""}
      cluster: {$store: {"spec.template.spec.containers[0].env[0].name": ADMIN_TOKEN}}
      expect: allow
    - {name: all keys of a mounted one go, edit: {data: null}, cluster: $mounting, expect: warn}
    - {name: one key of a mounted one goes, edit: {data.login: null}, cluster: $mounting, expect: allow}
    - {name: the value is rotated, edit: {data.login: c2Vjb25k}, cluster: $store, expect: allow}
    - {name: a pod without data needs it, edit: {data.login: null}, cluster: $web, expect: allow}
    - name: it is optional
      delete: {}
      cluster: {$store: {"spec.template.spec.containers[0].env[0].valueFrom.secretKeyRef.optional": true}}
      expect: allow
    - name: its controller writes it again
      given: {metadata.ownerReferences: [{apiVersion: external-secrets.io/v1, kind: ExternalSecret, name: store, controller: true}]}
      delete: {}
      cluster: $store
      expect: allow
  secret/encryption-key:
    - {name: the variable's name tells, edit: {data.key: c2Vjb25k}, cluster: $web, expect: warn, dataLoss: true}
    - {name: the key's name tells, edit: {data.FERNET_KEY: c2Vjb25k}, cluster: $readsAll, expect: warn}
    - {name: it is deleted, delete: {}, cluster: $web, expect: warn}
    - name: it is protected
      given: {metadata.labels: {stateguard.dev/protect: "true"}}
      edit: {data.key: c2Vjb25k}
      cluster: $web
      expect: deny
    - {name: a cookie key rotates, edit: {data.cookies: c2Vjb25k}, cluster: $web, expect: allow}
    - {name: nothing reads it, edit: {data.FERNET_KEY: c2Vjb25k}, cluster: $web, expect: allow}
    - {name: it is set for the first time, given: {data.key: ""}, edit: {data.key: c2Vjb25k}, cluster: $web, expect: allow}
