apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  size: "spec.nodeSets[0].volumeClaimTemplates[0].spec.resources.requests.storage"
  class: "spec.nodeSets[0].volumeClaimTemplates[0].spec.storageClassName"
  volumes: "spec.nodeSets[0].podTemplate.spec.volumes"
  templateName: "spec.nodeSets[0].volumeClaimTemplates[0].metadata.name"
  labels: "spec.nodeSets[0].volumeClaimTemplates[0].metadata.labels"
  containers: "spec.nodeSets[0].podTemplate.spec.containers"
  autoscaler:
    apiVersion: autoscaling.k8s.elastic.co/v1alpha1
    kind: ElasticsearchAutoscaler
    metadata: {name: scaler}
    spec:
      elasticsearchRef: {name: logs}
      policies:
        - name: main
          roles: [data, master]
          resources: {nodeCount: {min: 2, max: 6}, storage: {min: 10Gi, max: 100Gi}}
  neighboursAutoscaler: {$autoscaler: {metadata.name: other, spec.elasticsearchRef.name: metrics}}
  ingestAutoscaler: {$autoscaler: {"spec.policies[0].roles": [ingest]}}
  withRoles: {"spec.nodeSets[0].config": {node.roles: [master, data]}}
  withColdSet:
    "spec.nodeSets[name=cold]":
      name: cold
      count: 2
      config: {node.roles: [data_cold]}
      volumeClaimTemplates:
        - metadata: {name: elasticsearch-data}
          spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
  coldSize: "spec.nodeSets[1].volumeClaimTemplates[0].spec.resources.requests.storage"
object:
  apiVersion: elasticsearch.k8s.elastic.co/v1
  kind: Elasticsearch
  metadata: {name: logs}
  spec:
    version: 8.17.3
    nodeSets:
      - name: main
        count: 2
        volumeClaimTemplates:
          - metadata: {name: elasticsearch-data}
            spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 20Gi}}}
cases:
  eck/storage-shrink:
    - {name: lowered, edit: {$size: 10Gi}, expect: deny}
    - {name: left out, edit: {"spec.nodeSets[0].volumeClaimTemplates": null}, expect: deny, mentions: 20Gi -> 1Gi}
    - {name: under a new name, edit: {"spec.nodeSets[0].name": small, $size: 10Gi}, expect: allow}
    - name: a failed growth reverted
      claims: {elasticsearch-data-logs-es-main-0: 10Gi}
      edit: {$size: 10Gi}
      expect: allow
    - name: an autoscaler owns the size
      given: [$withRoles, $withColdSet]
      cluster: $autoscaler
      edit: {$size: 10Gi}
      expect: allow
    - name: an autoscaler owns it while another node set grows
      given: [$withRoles, $withColdSet]
      cluster: $autoscaler
      edit: {$size: 10Gi, $coldSize: 30Gi}
      expect: allow
    - name: left to the autoscaler
      given: $withRoles
      cluster: $autoscaler
      edit: {"spec.nodeSets[0].volumeClaimTemplates": null}
      expect: allow
    - name: a node set that is not autoscaled
      given: [$withRoles, $withColdSet]
      cluster: $autoscaler
      edit: {$coldSize: 5Gi}
      expect: deny
    - name: only a neighbour's autoscaler has these roles
      given: $withRoles
      cluster: [$neighboursAutoscaler, $ingestAutoscaler]
      edit: {$size: 10Gi}
      expect: deny
    - name: autoscalers cannot be read
      unavailable: ElasticsearchAutoscaler.autoscaling.k8s.elastic.co
      edit: {$size: 10Gi}
      expect: warn
  eck/storage-cannot-expand:
    - {name: a fixed StorageClass, given: {$class: fixed}, edit: {$size: 30Gi}, expect: deny}
    - {name: a StorageClass that expands, edit: {$size: 30Gi}, expect: allow}
    - name: an autoscaler owns the size
      given: [$withRoles, {$class: fixed}]
      cluster: $autoscaler
      edit: {$size: 30Gi}
      expect: allow
  eck/storage-class:
    - {name: another StorageClass, edit: {$class: fast}, expect: deny}
    - {name: under a new name, edit: {"spec.nodeSets[0].name": fast, $class: fast}, expect: allow}
    - name: reverted
      given: {$class: fast}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: logs-es-main}
        spec: {volumeClaimTemplates: [{metadata: {name: elasticsearch-data}, spec: {}}]}
      claims: {elasticsearch-data-logs-es-main-0: 20Gi}
      edit: {$class: null}
      expect: allow
  eck/storage-added:
    - name: a second PVC
      edit:
        "spec.nodeSets[0].volumeClaimTemplates[metadata.name=logs].spec":
          accessModes: [ReadWriteOnce]
          resources: {requests: {storage: 1Gi}}
      expect: deny
    - name: a failed removal reverted
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: logs-es-main}
        spec: {volumeClaimTemplates: [{metadata: {name: logs}}]}
      edit:
        "spec.nodeSets[0].volumeClaimTemplates[metadata.name=logs].spec":
          accessModes: [ReadWriteOnce]
          resources: {requests: {storage: 1Gi}}
      expect: allow
    - {name: a new node set, edit: {"spec.nodeSets[name=more].count": 1}, expect: allow}
  eck/storage-removed:
    - name: to an emptyDir
      edit: {"spec.nodeSets[0].volumeClaimTemplates": null, $volumes: [{name: elasticsearch-data, emptyDir: {}}]}
      expect: deny
    - name: renamed on a StatefulSet that has it
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: logs-es-main}
        spec: {volumeClaimTemplates: [{metadata: {name: elasticsearch-data}}]}
      edit: {$templateName: data}
      expect: deny
    - name: a failed addition reverted
      cluster: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: logs-es-main}}
      edit: {"spec.nodeSets[0].volumeClaimTemplates": null, $volumes: [{name: elasticsearch-data, emptyDir: {}}]}
      expect: allow
  eck/storage-drift:
    - {name: a failed growth, scan: {}, claims: {elasticsearch-data-logs-es-main-0: 10Gi}, expect: deny}
    - {name: in step, scan: {}, claims: {elasticsearch-data-logs-es-main-0: 20Gi}, expect: allow}
  eck/delete:
    - {name: deleted, delete: {}, expect: warn, dataLoss: true}
    - name: with its PVCs kept
      given: {spec.volumeClaimDeletePolicy: DeleteOnScaledownOnly}
      delete: {}
      expect: allow
  eck/claim-field:
    - name: another source
      edit:
        "spec.nodeSets[0].volumeClaimTemplates[0].spec.selector.matchLabels": {disk: ssd}
        "spec.nodeSets[0].volumeClaimTemplates[0].spec.volumeName": old
        "spec.nodeSets[0].volumeClaimTemplates[0].spec.dataSource": {kind: PersistentVolumeClaim, name: old}
        "spec.nodeSets[0].volumeClaimTemplates[0].spec.volumeMode": Block
      expect: deny
      mentions: [selector, volumeName, dataSource, volumeMode]
    - name: beside a second template
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: logs-es-main}
        spec: {volumeClaimTemplates: [{metadata: {name: logs}}, {metadata: {name: elasticsearch-data}}]}
      edit: {"spec.nodeSets[0].volumeClaimTemplates[0].metadata.annotations": {backup: daily}}
      expect: warn
    - name: access modes
      edit: {"spec.nodeSets[0].volumeClaimTemplates[0].spec.accessModes": [ReadWriteMany]}
      expect: deny
    - {name: a label, edit: {$labels: {backup: daily}}, expect: deny}
    - {name: a label with a growth, edit: {$labels: {backup: daily}, $size: 30Gi}, expect: warn}
    - name: the default written out
      edit: {"spec.nodeSets[0].volumeClaimTemplates[0].spec.volumeMode": Filesystem}
      expect: allow
    - name: reverted
      given: {$labels: {backup: daily}}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: logs-es-main}
        spec: {volumeClaimTemplates: [{metadata: {name: elasticsearch-data}}]}
      edit: {$labels: null}
      expect: allow
    - name: a label that the StatefulSet has is removed
      given: {$labels: {backup: daily}}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: logs-es-main}
        spec: {volumeClaimTemplates: [{metadata: {name: elasticsearch-data, labels: {backup: daily}}}]}
      edit: {$labels: null}
      expect: deny
  eck/version-step:
    - {name: down, edit: {spec.version: 8.16.0}, expect: deny}
    - {name: 8.18 skipped, edit: {spec.version: 9.0.0}, expect: deny}
    - {name: the next minor, edit: {spec.version: 8.18.0}, expect: allow}
    - name: a refused step reverted
      given: {spec.version: 9.0.0, status.version: 8.17.3}
      edit: {spec.version: 8.17.3}
      expect: allow
    - name: down with the operator's own consent
      edit: {spec.version: 8.16.0, metadata.annotations: {eck.k8s.elastic.co/disable-downgrade-validation: "true"}}
      expect: warn
  eck/image-step:
    - name: down
      given: {spec.image: "elasticsearch:8.17.3"}
      edit: {spec.image: "elasticsearch:8.16.0"}
      expect: warn
    - name: an image with its own numbers
      given: {spec.image: "search:8.17.3"}
      edit: {spec.image: "search:8.16.0"}
      expect: allow
    - name: left to the version
      given: {spec.image: "elasticsearch:8.17.3"}
      edit: {spec.image: "elasticsearch:8.16.0", spec.version: 8.16.0}
      expect: pass
    - {name: such an image left out, given: {spec.image: "search:9.2.0"}, edit: {spec.image: null}, expect: allow}
    - {name: changed to such an image, edit: {spec.image: "search:8.16.0"}, expect: allow}
    - {name: first written with an older version, edit: {spec.image: "elasticsearch:8.16.0"}, expect: warn}
    - {name: first written with the same version, edit: {spec.image: "example.com/elasticsearch:8.17.3"}, expect: allow}
  eck/data-not-on-claim:
    - {name: another name, create: {$templateName: data}, expect: warn, dataLoss: true}
    - name: mounted by hand
      create:
        $templateName: data
        $containers: [{name: elasticsearch, volumeMounts: [{name: data, mountPath: /usr/share/elasticsearch/data}]}]
      expect: allow
    - name: on a path of its own
      create:
        $templateName: data
        "spec.nodeSets[0].config": {path.data: /mnt}
        $containers: [{name: elasticsearch, volumeMounts: [{name: data, mountPath: /mnt}]}]
      expect: allow
  eck/data-moved:
    - name: from a host path to a PVC
      given:
        "spec.nodeSets[0].volumeClaimTemplates": null
        $volumes: [{name: elasticsearch-data, hostPath: {path: /a}}]
      edit: {$volumes: [{name: elasticsearch-data, persistentVolumeClaim: {claimName: a}}]}
      expect: warn
      mentions: [hostPath, claimName]
    - name: a subfolder
      edit:
        $containers:
          - name: elasticsearch
            volumeMounts: [{name: elasticsearch-data, mountPath: /usr/share/elasticsearch/data, subPath: a}]
      expect: warn
    - {name: another path, edit: {"spec.nodeSets[0].config": {path: {data: /mnt}}}, expect: warn, dataLoss: true}
    - name: the default written out
      edit: {"spec.nodeSets[0].config": {path.data: /usr/share/elasticsearch/data}}
      expect: allow
    - name: a set without nodes
      given: {"spec.nodeSets[name=spare].count": 0}
      edit: {"spec.nodeSets[1].config": {path.data: /mnt}}
      expect: allow
  eck/cluster-name:
    - {name: another name, edit: {"spec.nodeSets[0].config": {cluster: {name: other}}}, expect: warn}
    - {name: the default written out, edit: {"spec.nodeSets[0].config": {cluster.name: logs}}, expect: allow}
  eck/data-role-dropped:
    - name: roles as text
      given: {"spec.nodeSets[0].config": {node.roles: "master,data"}}
      edit: {"spec.nodeSets[0].config": {node.roles: master}}
      expect: deny
    - {name: from a list to text, edit: {"spec.nodeSets[0].config": {node.roles: "master,data"}}, expect: allow}
    - name: by nested old settings
      given: {spec.version: 7.17.0}
      edit: {"spec.nodeSets[0].config": {node: {data: false, master: false}}}
      expect: deny
    - name: to masters
      edit: {"spec.nodeSets[0].config": {node.roles: [master]}, "spec.nodeSets[name=data].count": 2}
      expect: deny
    - {name: nested, edit: {"spec.nodeSets[0].config": {node: {roles: [master]}}}, expect: deny}
    - {name: to no role, edit: {"spec.nodeSets[0].config": {node.roles: []}}, expect: deny}
    - name: by the old setting
      given: {spec.version: 7.17.0}
      edit: {"spec.nodeSets[0].config": {node.data: false}}
      expect: deny
    - name: by both old settings
      given: {spec.version: 7.17.0}
      edit: {"spec.nodeSets[0].config": {node.data: false, node.master: false}}
      expect: deny
    - name: under a new name
      edit:
        "spec.nodeSets[0].name": masters
        "spec.nodeSets[0].config": {node.roles: [master]}
        "spec.nodeSets[name=data].count": 2
      expect: allow
    - {name: to tiers, edit: {"spec.nodeSets[0].config": {node.roles: [master, data_hot, data_content]}}, expect: allow}
    - name: put back
      given: {"spec.nodeSets[0].config": {node.roles: [master]}}
      edit: {"spec.nodeSets[0].config": null}
      expect: allow
    - name: a set that never held data
      given: {"spec.nodeSets[0].config": {node.roles: [master, ingest]}}
      edit: {"spec.nodeSets[0].config": {node.roles: [master]}}
      expect: allow
    - name: a set without nodes
      given: {"spec.nodeSets[name=spare].count": 0}
      edit: {"spec.nodeSets[1].config": {node.roles: [ingest]}}
      expect: allow
    - name: from data nodes with the old settings
      given: {spec.version: 7.17.0, "spec.nodeSets[0].config": {node.master: false}}
      edit: {"spec.nodeSets[0].config": {node: {master: false, data: false}}}
      expect: deny
      mentions: '[data] -> [ingest]'
  eck/old-role-settings:
    - name: into 8
      given: {spec.version: 7.17.0, "spec.nodeSets[0].config": {node.master: true}}
      edit: {spec.version: 8.17.3}
      expect: warn
    - name: with node.data
      given: {spec.version: 7.17.0, "spec.nodeSets[0].config": {node.data: true}}
      edit: {spec.version: 8.17.3}
      expect: warn
    - name: within 7
      given: {spec.version: 7.16.0, "spec.nodeSets[0].config": {node.master: true}}
      edit: {spec.version: 7.17.0}
      expect: allow
    - name: rewritten
      given: {spec.version: 7.17.0, "spec.nodeSets[0].config": {node.master: true}}
      edit: {spec.version: 8.17.3, "spec.nodeSets[0].config": null}
      expect: allow
    - name: with a nested node.master
      given: {spec.version: 7.17.0, "spec.nodeSets[0].config": {node: {master: true}}}
      edit: {spec.version: 8.17.3}
      expect: warn
    - name: with a nested node.data
      given: {spec.version: 7.17.0, "spec.nodeSets[0].config": {node: {data: true}}}
      edit: {spec.version: 8.17.3}
      expect: warn
  eck/too-few-data-nodes:
    - {name: to one, edit: {"spec.nodeSets[0].count": 1}, expect: warn}
    - name: to one beside masters
      given: {"spec.nodeSets[name=masters]": {name: masters, count: 3, config: {node.roles: [master]}}}
      edit: {"spec.nodeSets[0].count": 1}
      expect: warn
    - {name: to two, given: {"spec.nodeSets[0].count": 3}, edit: {"spec.nodeSets[0].count": 2}, expect: allow}
    - {name: a single node from the start, create: {"spec.nodeSets[0].count": 1}, expect: allow}
    - name: an autoscaler owns the count
      given: $withRoles
      cluster: $autoscaler
      edit: {"spec.nodeSets[0].count": 1}
      expect: allow
    - name: beside a neighbour's autoscaler
      cluster: $neighboursAutoscaler
      edit: {"spec.nodeSets[0].count": 1}
      expect: warn
  eck/scale-down-while-red:
    - name: data nodes
      given: {status.health: red, "spec.nodeSets[0].count": 3}
      edit: {"spec.nodeSets[0].count": 2}
      expect: warn
      dataLoss: true
    - name: when yellow
      given: {status.health: yellow, "spec.nodeSets[0].count": 3}
      edit: {"spec.nodeSets[0].count": 2}
      expect: allow
    - name: other nodes
      given: {status.health: red, "spec.nodeSets[name=in]": {name: in, count: 2, config: {node.roles: [ingest]}}}
      edit: {"spec.nodeSets[1].count": 1}
      expect: allow
    - name: an autoscaler owns the count
      given: [$withRoles, {status.health: red, "spec.nodeSets[0].count": 3}]
      cluster: $autoscaler
      edit: {"spec.nodeSets[0].count": 2}
      expect: allow
    - name: it scales other nodes
      given: [$withRoles, {status.health: red, "spec.nodeSets[0].count": 3}]
      cluster: $ingestAutoscaler
      edit: {"spec.nodeSets[0].count": 2}
      expect: warn
  eck/tier-lost:
    - name: content on a set without nodes
      edit: {"spec.nodeSets[0].config": {node.roles: [master, data_hot]}, "spec.nodeSets[name=spare].count": 0}
      expect: warn
    - name: content as text
      edit:
        "spec.nodeSets[0].config": {node.roles: [master, data_hot]}
        "spec.nodeSets[name=b]": {name: b, count: 1, config: {node.roles: data_content}}
      expect: allow
    - {name: hot alone, edit: {"spec.nodeSets[0].config": {node.roles: [master, data_hot]}}, expect: warn}
    - name: with content
      edit: {"spec.nodeSets[0].config": {node.roles: [master, data_hot, data_content]}}
      expect: allow
    - name: the count left to an autoscaler
      given: [$withRoles, $withColdSet]
      cluster: $autoscaler
      edit: {"spec.nodeSets[0].count": null}
      expect: pass
    - {name: a cluster without tiers, create: {"spec.nodeSets[0].config": {node.roles: [master]}}, expect: allow}
  eck/upgrade-taken-back:
    - name: while nodes restart
      given:
        spec.version: 8.18.0
        status:
          version: 8.17.3
          inProgressOperations:
            downscale: {}
            upscale: {}
            upgrade: {nodes: [{name: logs-es-main-0, status: PENDING}]}
      edit: {spec.version: 8.17.3}
      expect: warn
    - name: further down
      given:
        spec.version: 8.18.0
        status:
          version: 8.17.3
          inProgressOperations:
            downscale: {}
            upscale: {}
            upgrade: {nodes: [{name: logs-es-main-0, status: PENDING}]}
      edit: {spec.version: 8.16.0}
      expect: pass
    - name: before it began
      given: {spec.version: 8.18.0, status.version: 8.17.3}
      edit: {spec.version: 8.17.3}
      expect: allow
  eck/version-without-image:
    - {name: the image stays, given: {spec.image: "elasticsearch:8.17.3"}, edit: {spec.version: 8.18.0}, expect: warn}
    - name: both
      given: {spec.image: "elasticsearch:8.17.3"}
      edit: {spec.version: 8.18.0, spec.image: "elasticsearch:8.18.0"}
      expect: allow
    - {name: a tag that moves, given: {spec.image: "search:stable"}, edit: {spec.version: 8.18.0}, expect: allow}
  eck/old-claims:
    - {name: beside a PVC of no cluster, claims: {other: 1Gi}, create: {}, expect: allow}
    - name: under another name
      claims:
        elasticsearch-data-logs-es-old-0: {size: 20Gi, labels: {elasticsearch.k8s.elastic.co/cluster-name: logs}}
      create: {}
      expect: warn
      dataLoss: true
    - name: under the same name
      claims:
        elasticsearch-data-logs-es-main-0: {size: 20Gi, labels: {elasticsearch.k8s.elastic.co/cluster-name: logs}}
      create: {}
      expect: allow
    - name: a new node set in a running cluster
      claims:
        elasticsearch-data-logs-es-main-0: {size: 20Gi, labels: {elasticsearch.k8s.elastic.co/cluster-name: logs}}
      edit: {"spec.nodeSets[name=more].count": 1}
      expect: allow
    - {name: with none left, create: {}, expect: allow}
