apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  whenScaled: spec.override.statefulSet.spec.persistentVolumeClaimRetentionPolicy.whenScaled
  podManagementPolicy: spec.override.statefulSet.spec.podManagementPolicy
  set: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: jobs-server}, spec: {replicas: 3}}
  stopped: {spec.replicas: 0, metadata.annotations: {rabbitmq.com/before-zero-replicas-configured: "3"}}
  templates: spec.override.statefulSet.spec.volumeClaimTemplates
  claims: {persistence-jobs-server-0: 10Gi}
  none: {spec.persistence.storage: "0"}
  claimedSet:
    $set:
      spec.volumeClaimTemplates:
        - {metadata: {name: persistence}, spec: {storageClassName: standard, resources: {requests: {storage: 20Gi}}}}
  fast: {spec.persistence.storageClassName: fast}
  wal: {metadata: {name: wal}}
  partial: {$templates: [$wal]}
  onThree: {spec.image: "rabbitmq:3.12.14-management"}
  onFour: {spec.image: "rabbitmq:4.0.5-management"}
  account: {spec.rabbitmq.additionalConfig: "log.console = true\ndefault_user = admin\n"}
object:
  apiVersion: rabbitmq.com/v1beta1
  kind: RabbitmqCluster
  metadata: {name: jobs, namespace: bus}
  spec: {replicas: 3, persistence: {storage: 20Gi}}
cases:
  rabbitmq/scale-down:
    - {name: left out, edit: {spec.replicas: null}, expect: deny, mentions: 3 -> 1}
    - {name: by an override, edit: {spec.override.statefulSet.spec.replicas: 2}, expect: deny}
    - {name: to zero, edit: {spec.replicas: 0}, expect: allow}
    - {name: reverted, given: {spec.replicas: 5}, cluster: $set, edit: {spec.replicas: 3}, expect: allow}
    - {name: while the StatefulSet cannot be read, unavailable: [StatefulSet], edit: {spec.replicas: 2}, expect: warn}
  rabbitmq/resume-count:
    - {name: to another count, given: $stopped, edit: {spec.replicas: 5}, expect: deny}
    - {name: to the noted count, given: $stopped, edit: {spec.replicas: 3}, expect: allow}
    - {name: with none noted, given: {spec.replicas: 0}, edit: {spec.replicas: 5}, expect: allow}
    - name: a running cluster with an old note
      given: [$stopped, {spec.replicas: 3}]
      edit: {spec.replicas: 5}
      expect: allow
  rabbitmq/stop-deletes-claims:
    - {name: stopped, given: {$whenScaled: Delete}, edit: {spec.replicas: 0}, expect: warn, dataLoss: true}
    - {name: PVCs are retained, given: {$whenScaled: Retain}, edit: {spec.replicas: 0}, expect: allow}
    - name: a scale-down, which the operator refuses
      given: {$whenScaled: Delete}
      edit: {spec.replicas: 2}
      expect: pass
    - name: without PVCs
      given: {$whenScaled: Delete, spec.persistence.storage: "0"}
      edit: {spec.replicas: 0}
      expect: allow
  rabbitmq/storage-shrink:
    - {name: left out, edit: {spec.persistence: null}, expect: deny, mentions: 20Gi -> 10Gi}
    - name: by an override
      edit:
        $templates:
          - {metadata: {name: persistence}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 5Gi}}}}
      expect: deny
    - {name: a failed growth reverted, claims: $claims, edit: {spec.persistence.storage: 10Gi}, expect: allow}
    - {name: back to no PVCs, cluster: $set, edit: $none, expect: allow}
    - {name: to no PVCs, cluster: $claimedSet, edit: $none, expect: deny}
    - {name: to no PVCs with nothing found, edit: $none, expect: deny}
    - {name: to a smaller size that is refused too, cluster: $set, edit: {spec.persistence.storage: 10Gi}, expect: deny}
    - name: back to the template
      given: {spec.persistence.storage: 5Gi}
      cluster: $claimedSet
      claims: {persistence-jobs-server-0: 30Gi}
      edit: {spec.persistence.storage: 20Gi}
      expect: allow
    - name: beside the small PVCs of similar names
      claims: {persistence-jobs-server-server-0: 10Gi, persistence-cronjobs-server-0: 10Gi}
      edit: {spec.persistence.storage: 10Gi}
      expect: deny
  rabbitmq/storage-from-none:
    - {name: from zero, given: $none, edit: {spec.persistence.storage: 10Gi}, expect: deny}
    - name: a refused zero reverted
      given: $none
      claims: $claims
      edit: {spec.persistence.storage: 10Gi}
      expect: allow
    - name: back to the template
      given: $none
      cluster: $claimedSet
      edit: {spec.persistence.storage: 20Gi}
      expect: allow
  rabbitmq/storage-cannot-expand:
    - name: a StorageClass that cannot expand
      given: {spec.persistence.storageClassName: fixed}
      edit: {spec.persistence.storage: 30Gi}
      expect: deny
    - {name: a StorageClass that expands, edit: {spec.persistence.storage: 30Gi}, expect: allow}
    - name: PVCs on a StorageClass that cannot expand
      claims: {persistence-jobs-server-0: {size: 20Gi, class: fixed}}
      edit: {spec.persistence.storage: 30Gi}
      expect: deny
    - name: a cluster without PVCs
      given: [$none, {spec.persistence.storageClassName: fixed}]
      edit: {spec.persistence.storage: 30Gi}
      expect: pass
  rabbitmq/storage-class:
    - {name: set, claims: $claims, edit: $fast, expect: deny}
    - name: by an override
      edit:
        $templates:
          - metadata: {name: persistence}
            spec: {storageClassName: fast, accessModes: [ReadWriteOnce], resources: {requests: {storage: 20Gi}}}
      expect: deny
    - name: the class that the PVCs have
      claims: $claims
      edit: {spec.persistence.storageClassName: standard}
      expect: allow
    - {name: reverted, given: $fast, claims: $claims, edit: {spec.persistence.storageClassName: null}, expect: allow}
    - name: back to the template
      given: $fast
      cluster: $claimedSet
      edit: {spec.persistence.storageClassName: standard}
      expect: allow
    - {name: a cluster without PVCs, given: $none, edit: $fast, expect: allow}
    - name: reverted while the PVCs cannot be read
      given: $fast
      unavailable: [PersistentVolumeClaim]
      edit: {spec.persistence.storageClassName: null}
      expect: warn
  rabbitmq/override-without-size:
    - {name: another template alone, edit: $partial, expect: deny}
    - name: mended
      given: $partial
      edit: {$templates: [$wal, {metadata: {name: persistence}, spec: {resources: {requests: {storage: 20Gi}}}}]}
      expect: allow
    - {name: reverted, given: $partial, edit: {spec.override: null}, expect: allow}
    - {name: an empty list, edit: {$templates: []}, expect: allow}
    - {name: a cluster without PVCs, given: $none, edit: $partial, expect: allow}
  rabbitmq/override-template-first:
    - name: in place of the operator's
      edit:
        $templates:
          - metadata: {name: persistence}
            spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 20Gi}}}
      expect: warn
    - name: with a growth
      edit:
        spec.persistence.storage: 30Gi
        $templates:
          - metadata: {name: persistence}
            spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 30Gi}}}
      expect: allow
    - name: a cluster without PVCs
      given: $none
      edit: {$templates: [{metadata: {name: persistence}}]}
      expect: allow
    - {name: another template, edit: $partial, expect: pass}
  rabbitmq/pod-management:
    - {name: in order, edit: {$podManagementPolicy: OrderedReady}, expect: deny}
    - {name: the default, edit: {$podManagementPolicy: Parallel}, expect: allow}
    - {name: with a growth, edit: {$podManagementPolicy: OrderedReady, spec.persistence.storage: 30Gi}, expect: allow}
    - {name: left out again, given: {$podManagementPolicy: OrderedReady}, edit: {spec.override: null}, expect: allow}
    - name: reverted
      given: {$podManagementPolicy: OrderedReady}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: jobs-server}
        spec: {podManagementPolicy: Parallel}
      edit: {$podManagementPolicy: Parallel}
      expect: allow
  rabbitmq/delete:
    - {name: deleted, delete: {}, expect: warn, dataLoss: true}
    - {name: without PVCs, given: $none, delete: {}, expect: allow}
    - {name: in strict mode, mode: strict, delete: {}, expect: deny}
    - {name: with its PVCs orphaned, delete: {propagationPolicy: Orphan}, expect: allow}
  rabbitmq/storage-drift:
    - {name: a failed growth, scan: {}, claims: $claims, expect: deny}
    - {name: in step, scan: {spec.persistence: null}, claims: $claims, expect: allow}
    - name: a PVC larger than its template
      scan: {}
      cluster: $claimedSet
      claims: {persistence-jobs-server-0: 30Gi}
      expect: allow
    - {name: no size beside a PVC left over, scan: $none, claims: $claims, expect: allow}
  rabbitmq/version-step:
    - {name: 3.13 skipped, given: $onThree, edit: $onFour, expect: deny}
    - {name: the next series, given: $onThree, edit: {spec.image: "rabbitmq:3.13.7-management"}, expect: allow}
    - {name: a series down, given: $onFour, edit: $onThree, expect: warn}
    - name: not rolled out and reverted
      given: $onFour
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: jobs-server}
        spec: {template: {spec: {containers: [{name: rabbitmq, image: "rabbitmq:3.12.14-management"}]}}}
      edit: $onThree
      expect: allow
    - name: by an override
      given: $onThree
      edit: {spec.override.statefulSet.spec.template.spec.containers: [{name: rabbitmq, image: "rabbitmq:4.0.5"}]}
      expect: deny
    - {name: without PVCs, given: [$onThree, {spec.persistence.storage: "0"}], edit: $onFour, expect: allow}
    - {name: an image with its own numbers, given: $onThree, edit: {spec.image: "acme/broker:7.1.0"}, expect: allow}
  rabbitmq/default-user:
    - {name: set later, edit: $account, expect: warn, mentions: "additionalConfig: changed"}
    - {name: at creation, create: $account, expect: allow}
    - name: another line beside it
      given: $account
      edit: {spec.rabbitmq.additionalConfig: "default_user = admin\n"}
      expect: allow
    - name: another setting
      edit: {spec.rabbitmq.additionalConfig: "default_user_tags.administrator = true\n"}
      expect: allow
    - {name: without PVCs, given: {spec.persistence.storage: "0"}, edit: $account, expect: allow}
---
apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  persistenceSize: "spec.override.statefulSet.spec.volumeClaimTemplates[0].spec.resources.requests.storage"
  accessModes: "spec.override.statefulSet.spec.volumeClaimTemplates[1].spec.accessModes"
  walSize: "spec.override.statefulSet.spec.volumeClaimTemplates[1].spec.resources.requests.storage"
object:
  apiVersion: rabbitmq.com/v1beta1
  kind: RabbitmqCluster
  metadata: {name: jobs, namespace: bus}
  spec:
    replicas: 3
    override:
      statefulSet:
        spec:
          volumeClaimTemplates:
            - metadata: {name: persistence}
              spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 20Gi}}}
            - {metadata: {name: wal}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 5Gi}}}}
cluster:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: jobs-server}
  spec:
    volumeClaimTemplates:
      - {metadata: {name: persistence}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 20Gi}}}}
      - {metadata: {name: wal}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 5Gi}}}}
cases:
  rabbitmq/override-growth:
    - {name: in the template alone, edit: {$persistenceSize: 30Gi}, expect: deny}
    - {name: in both places, edit: {$persistenceSize: 30Gi, spec.persistence.storage: 30720Mi}, expect: allow}
    - name: a failed shrink reverted
      given: {$persistenceSize: 5Gi}
      edit: {$persistenceSize: 20Gi}
      expect: allow
  rabbitmq/override-template-list:
    - name: added
      edit:
        "spec.override.statefulSet.spec.volumeClaimTemplates[metadata.name=log].spec":
          accessModes: [ReadWriteOnce]
          resources: {requests: {storage: 1Gi}}
      expect: deny
    - {name: removed, edit: {"spec.override.statefulSet.spec.volumeClaimTemplates[1]": null}, expect: deny}
    - name: with a growth
      edit:
        "spec.override.statefulSet.spec.volumeClaimTemplates[1]": null
        $persistenceSize: 30Gi
        spec.persistence.storage: 30Gi
      expect: allow
    - {name: the whole list left out, edit: {spec.override: null, spec.persistence.storage: 20Gi}, expect: allow}
    - name: reverted
      given: {"spec.override.statefulSet.spec.volumeClaimTemplates[metadata.name=log].spec": {}}
      edit: {"spec.override.statefulSet.spec.volumeClaimTemplates[2]": null}
      expect: allow
    - name: persistence removed
      edit: {"spec.override.statefulSet.spec.volumeClaimTemplates[0]": null, spec.persistence.storage: 20Gi}
      expect: pass
  rabbitmq/override-template-field:
    - name: a cluster without PVCs
      given: {spec.persistence.storage: "0"}
      edit: {$accessModes: [ReadWriteMany]}
      expect: allow
    - {name: access modes, edit: {$accessModes: [ReadWriteMany]}, expect: deny}
    - name: a selector
      edit: {"spec.override.statefulSet.spec.volumeClaimTemplates[1].spec.selector": {matchLabels: {team: bus}}}
      expect: deny
    - name: with a growth
      edit: {$accessModes: [ReadWriteMany], $persistenceSize: 30Gi, spec.persistence.storage: 30Gi}
      expect: allow
    - {name: reverted, given: {$accessModes: [ReadWriteMany]}, edit: {$accessModes: [ReadWriteOnce]}, expect: allow}
    - name: to what the PVCs have and the volumeClaimTemplate does not
      cluster:
        apiVersion: v1
        kind: PersistentVolumeClaim
        metadata: {name: wal-jobs-server-0}
        spec: {accessModes: [ReadWriteMany]}
      edit: {$accessModes: [ReadWriteMany]}
      expect: deny
  rabbitmq/override-template-metadata:
    - name: a cluster without PVCs
      given: {spec.persistence.storage: "0"}
      edit: {"spec.override.statefulSet.spec.volumeClaimTemplates[1].metadata.labels": {team: bus}}
      expect: allow
    - name: an annotation
      edit: {"spec.override.statefulSet.spec.volumeClaimTemplates[0].metadata.annotations": {team: bus}}
      expect: deny
    - name: a label
      edit: {"spec.override.statefulSet.spec.volumeClaimTemplates[0].metadata.labels": {team: bus}}
      expect: deny
    - name: with a growth
      edit:
        "spec.override.statefulSet.spec.volumeClaimTemplates[0].metadata.labels": {team: bus}
        $persistenceSize: 30Gi
        spec.persistence.storage: 30Gi
      expect: allow
    - name: reverted
      given: {"spec.override.statefulSet.spec.volumeClaimTemplates[0].metadata.annotations": {team: bus}}
      edit: {"spec.override.statefulSet.spec.volumeClaimTemplates[0].metadata.annotations": null}
      expect: allow
  rabbitmq/override-template-size:
    - name: a cluster without PVCs
      given: {spec.persistence.storage: "0"}
      edit: {$walSize: 9Gi}
      expect: allow
    - {name: raised, edit: {$walSize: 9Gi}, expect: deny}
    - {name: respelled, edit: {$walSize: 5120Mi}, expect: allow}
    - {name: that of persistence, edit: {$persistenceSize: 30Gi}, expect: pass}
    - {name: reverted, given: {$walSize: 9Gi}, edit: {$walSize: 5Gi}, expect: allow}
