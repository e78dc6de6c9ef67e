apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata: {name: acme}
match: [{group: db.example.com, kind: Acme, resource: acmes, scale: spec.voters}]
quorum: {path: spec.voters}      # With `scale` above, `kubectl scale` is judged too.
volumes:
  - name: disk
    each: spec.pools[name]       # Entries pair by name, not by position.
    size: diskSize
    default: 30Gi                # What an absent size means.
    class: storageClass
    claims: data-{name}-{key}-#  # The resource's name, the pool's, and digits.
    shrink: wedges               # What the operator does with each change.
    reclass: ignores
    instead: add a pool and drain this one
