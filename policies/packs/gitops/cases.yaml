apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  topic:
    apiVersion: kafka.strimzi.io/v1
    kind: KafkaTopic
    metadata: {name: payments, namespace: shop, finalizers: [strimzi.io/topic-operator]}
    status: {topicName: payments, topicId: Xk3, conditions: [{type: Ready, status: "True"}]}
  claim:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: uploads, namespace: shop, uid: "1", annotations: {meta.helm.sh/release-name: shop}}
    spec: {volumeName: pv-1, resources: {requests: {storage: 8Gi}}}
    status: {phase: Bound}
  options: 'metadata.annotations["argocd.argoproj.io/sync-options"]'
  application:
    apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata: {name: shop, namespace: argocd, finalizers: [resources-finalizer.argocd.argoproj.io]}
    spec: {destination: {server: "https://kubernetes.default.svc"}}
    status:
      resources:
        - {kind: PersistentVolumeClaim, namespace: shop, name: uploads}
        - {group: kafka.strimzi.io, kind: KafkaTopic, namespace: shop, name: payments}
  ofSet: {metadata.ownerReferences: [{apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, name: shop, controller: true}]}
  kustomization:
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    spec: {prune: true}
    status:
      inventory:
        entries:
          - id: shop_uploads__PersistentVolumeClaim
          - id: argocd_shop_kustomize.toolkit.fluxcd.io_Kustomization
  release:
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    spec: {releaseName: shop, targetNamespace: shop}
    status: null
object: $application
cluster:
  - apiVersion: v1
    kind: PersistentVolume
    metadata: {name: pv-1}
    spec: {persistentVolumeReclaimPolicy: Delete, claimRef: {namespace: shop, name: uploads, uid: "1"}}
    status: {phase: Bound}
cases:
  gitops/delete:
    - name: an Application takes a PVC along, although a sync would not prune it
      delete: {}
      cluster: {$claim: {$options: Prune=false}}
      expect: warn
      mentions: [PersistentVolumeClaim uploads in namespace shop, The trash keeps the data]
    - {name: it takes a topic along, delete: {}, cluster: $topic, expect: deny, mentions: '{"metadata":{"finalizers":null}}'}
    - name: the PVC is protected
      delete: {}
      cluster: {$claim: {metadata.labels: {stateguard.dev/protect: "true"}}}
      expect: deny
    - {name: the PVC is spared, delete: {}, cluster: {$claim: {$options: "Prune=false,Delete=false"}}, expect: allow}
    - {name: no cascade, given: {metadata.finalizers: null}, delete: {}, cluster: [$claim, $topic], expect: allow}
    - name: it deploys to another cluster
      given: {spec.destination: {name: staging}}
      delete: {}
      cluster: [$claim, $topic]
      expect: allow
    - name: it lists the namespace
      given: {status.resources: [{kind: Namespace, name: shop}]}
      delete: {}
      cluster: [$topic, {apiVersion: v1, kind: Namespace, metadata: {name: shop}}]
      expect: deny
    - name: an ApplicationSet takes its Applications along
      given: {kind: ApplicationSet, status: null}
      delete: {}
      cluster: [{$application: $ofSet}, $topic]
      expect: deny
    - name: it orphans them
      given: {kind: ApplicationSet, status: null}
      delete: {propagationPolicy: Orphan}
      cluster: [{$application: $ofSet}, $topic]
      expect: allow
    - {name: a Kustomization that prunes, given: $kustomization, delete: {}, cluster: $claim, expect: warn}
    - {name: one that does not, given: [$kustomization, {spec.prune: false}], delete: {}, cluster: $claim, expect: allow}
    - {name: one that is suspended, given: [$kustomization, {spec.suspend: true}], delete: {}, cluster: $claim, expect: allow}
    - name: one that orphans
      given: [$kustomization, {spec.deletionPolicy: Orphan}]
      delete: {}
      cluster: $claim
      expect: allow
    - name: Flux may not prune the PVC
      given: $kustomization
      delete: {}
      cluster: {$claim: {metadata.labels: {kustomize.toolkit.fluxcd.io/prune: disabled}}}
      expect: allow
    - {name: a HelmRelease is uninstalled, given: $release, delete: {}, cluster: $claim, expect: warn}
    - name: Helm keeps the PVC
      given: $release
      delete: {}
      cluster: {$claim: {'metadata.annotations["helm.sh/resource-policy"]': keep}}
      expect: allow
    - {name: another release, given: [$release, {spec.releaseName: wiki}], delete: {}, cluster: $claim, expect: allow}
  gitops/uninstall:
    - {name: values with a disk, given: [$release, {metadata.uid: null}, {spec.values.persistence.size: 50Gi}], delete: {}, expect: warn, dataLoss: false, mentions: 50Gi}
    - {name: a disk that is off, given: [$release, {metadata.uid: null}, {spec.values.persistence: {enabled: false, size: 50Gi}}], delete: {}, expect: allow}
    - {name: an existing PVC, given: [$release, {metadata.uid: null}, {spec.values.persistence: {existingClaim: a, size: 50Gi}}], delete: {}, expect: allow}
    - {name: no disk, given: [$release, {metadata.uid: null}, {spec.values.replicas: 2}], delete: {}, expect: allow}
