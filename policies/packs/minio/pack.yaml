apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: minio
  title: MinIO
  since: "0.2"
  description: >-
    Read from minio/operator at 0ee2c25 (after 7.1.1). The Tenant does not show whether a pool has been decommissioned, so each removal warns.
    Releases are compared by their year alone.
removed: [servers, pool-too-small, users, creation-only, second-tenant]
match:
  - {group: minio.min.io, versions: v2, kind: Tenant, resource: tenants, nameLabel: v1.min.io/tenant}
source: sync
sources: {sync: "minio/operator: pkg/controller/main-controller.go, syncHandler"}
effective:
  - {path: spec.subPath, synonyms: {"": /, data: /data, /data/: /data}, default: /}
  - {path: "spec.pools[*].volumeClaimTemplate.spec.volumeMode", default: Filesystem}
conditions:
  unbound: {lookup: claims, path: status.phase, all: true, equals: Pending}

volumes:
  - name: volume
    each: spec.pools[name]
    size: volumeClaimTemplate.spec.resources.requests.storage
    class: volumeClaimTemplate.spec.storageClassName
    claims: "*#-{name}-{key}-#"
    statefulSet: "{name}-{key}"
    lookups: {firstServer: {kind: PersistentVolumeClaim, name: "*#-{name}-{key}-0"}}
    shrink: {does: ignores, action: warn}
    cannotExpand: {does: wedges, action: warn, harm: "Each reconcile stops at the PVC, before it creates users and buckets or updates the status."}
    reclass: {does: ignores, warnWhen: unbound, source: [sync, "https://github.com/minio/operator/issues/2439"],
              unless: {lookup: claims, path: spec.storageClassName, all: true, equals: {path: volumeClaimTemplate.spec.storageClassName}}}
    claimSpec: {does: ignores, action: warn, source: sync,
                path: [volumeClaimTemplate.spec.accessModes, volumeClaimTemplate.spec.volumeMode, volumeClaimTemplate.spec.selector]}
    drift: {does: ignores, action: warn}
    instead: add a pool and decommission this one
    source: "minio/operator: pkg/controller/pvc.go, ExpandPVCs"

# Its own name keeps this step away from MinIO in plain workloads.
engines:
  - name: minio-tenant
    title: MinIO
    majors: [2016, 2040]
    images: {repositories: minio, versionAfter: RELEASE.}
    refuses:
      - {step: down, across: major, why: The operator's update in place refuses an older release and is tried again and again.,
         instead: Stay on the release that runs., source: "https://github.com/minio/operator/issues/2415"}
engine: {name: minio-tenant, version: $.spec.image, each: volume, action: warn,
         applied: {lookup: set, path: "spec.template.spec.containers[name=minio].image"}}

category: outage
policies:
  # The CRD refuses this since 5.0.15, but an older one often outlives an upgrade.
  - id: minio/volumes-per-server
    rule: frozen
    each: volume
    path: volumesPerServer
    applied: {lookup: firstServer, count: true}
    harm: A pool's layout is fixed on its drives. The mounts change but the PVCs do not, so restarted pods do not come back.
    remedy: Keep {old}, or add a pool.
    source: [sync, "https://github.com/minio/operator/issues/935"]

  - id: minio/growth-ignored
    rule: no-growth
    each: volume
    path: volumeClaimTemplate.spec.resources.requests.storage
    applied: {lookup: claims}
    operatorsBelow: 6.0.0
    category: ignored
    action: warn
    harm: An operator before 6.0.0 grows no PVC.
    remedy: Raise the PVCs first, with `kubectl patch pvc {claims} -p '{"spec":{"resources":{"requests":{"storage":"{new}"}}}}'`.
    source: https://github.com/minio/operator/issues/1780

  - id: minio/claim-name
    rule: frozen
    each: volume
    path: volumeClaimTemplate.metadata.name
    as: zero-is-absent
    action: warn
    harm: The mounts take the new name but the volumeClaimTemplates do not, so restarted pods do not come back.
    remedy: Keep the name that the PVCs start with.

  - id: minio/pool-removed
    rule: members
    each: volume
    forbid: remove
    unless: unbound
    category: data-loss
    action: warn
    harm: MinIO restarts without this pool, and nothing checks that its objects were moved. A renamed pool starts on empty PVCs.
    remedy: Keep the pool under its name until `mc admin decommission status` shows it as complete.
    source: "minio/operator: pkg/controller/decomission.go"

  - id: minio/pool-order
    rule: order
    path: spec.pools[name]
    appendOnly: true
    action: warn
    harm: The operator pairs pools with their status by position, and hands them to MinIO in this order.
    remedy: Keep the order, and add new pools at the end.

  - id: minio/single-drive-pool
    rule: new-value
    path: spec.pools[name].name
    when: [{some: "spec.pools[*]", atLeast: 2}, {some: "spec.pools[*]", where: {path: [servers, volumesPerServer], all: true, equals: 1}}]
    action: warn
    harm: MinIO does not start with a pool of one drive beside another pool.
    remedy: Give a new pool several drives. If the existing pool has one drive, grow its volume, or copy the objects to a new Tenant.
    source: "minio/minio: cmd/endpoint-ellipses.go, mergeDisksLayoutFromArgs"

  - id: minio/sub-path
    rule: frozen
    path: spec.subPath
    category: data-loss
    action: warn
    harm: MinIO starts on another folder of the same PVCs, and the buckets drop out of sight. Their files remain.
    remedy: Keep {old}.
    source: https://github.com/minio/operator/pull/1594

  - id: minio/kes-removed
    rule: members
    each: spec.kes
    forbid: remove
    action: warn
    harm: MinIO restarts without its key server, and cannot read what it encrypted with it.
    remedy: Keep it, unless the configuration names another server with the same keys.
    source: "minio/operator: pkg/configuration/tenant_configuration.go"

  - id: minio/bucket-settings
    rule: frozen
    each: spec.buckets[name]
    path: [objectLock, region]
    as: zero-is-absent
    category: ignored
    action: warn
    harm: The operator only creates buckets, and leaves one that exists as it is.
    remedy: Make a new bucket with this setting.
    source: "minio/operator: pkg/apis/minio.min.io/v2/helper.go, CreateBuckets"
