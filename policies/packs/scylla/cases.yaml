apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  cpu: "spec.datacenter.racks[0].resources.limits.cpu"
  small: {"spec.datacenter.racks[0].storage.capacity": 5Gi}
  leaving: {members: 4, conditions: [{type: MemberLeaving, status: "True"}]}
object:
  apiVersion: scylla.scylladb.com/v1
  kind: ScyllaCluster
  metadata: {name: feed}
  spec:
    version: 6.1.2
    datacenter:
      name: west
      racks: [{name: a, members: 3, storage: {capacity: 100Gi}, resources: {limits: {cpu: 4, memory: 8Gi}}}]
cases:
  scylla/scale-up-while-leaving:
    - name: while a member leaves
      given:
        status.racks.a:
          members: 4
          conditions: [{type: MemberLeaving, status: "True"}, {type: MemberDecommissioning, status: "True"}]
      edit: {"spec.datacenter.racks[0].members": 4}
      expect: deny
    - name: further down
      given: {status.racks.a: {members: 4, conditions: [{type: MemberLeaving, status: "True"}]}}
      edit: {"spec.datacenter.racks[0].members": 2}
      expect: allow
    - name: while another rack shrinks
      given: {status.racks.b: {members: 4, conditions: [{type: MemberLeaving, status: "True"}]}}
      cluster: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: feed-west-a}, spec: {replicas: 3}}
      edit: {"spec.datacenter.racks[0].members": 4}
      expect: allow
    - {name: a settled rack, edit: {"spec.datacenter.racks[0].members": 4}, expect: allow}
    - name: a scale-down that waits for another rack
      given: {status.racks: {a: {members: 4, conditions: [{type: MemberLeaving, status: "False"}]}, b: $leaving}}
      edit: {"spec.datacenter.racks[0].members": 4}
      expect: warn
    - name: beside a rack that has finished
      given: {status.racks: {a: $leaving, b: {members: 3}}}
      edit: {"spec.datacenter.racks[0].members": 4}
      expect: deny
    - name: with no member leaving
      given:
        status.racks.a.conditions: [{type: MemberLeaving, status: "False"}, {type: RackUpgrading, status: "True"}]
      edit: {"spec.datacenter.racks[0].members": 4}
      expect: allow
  scylla/no-members:
    - {name: to zero, edit: {"spec.datacenter.racks[0].members": 0}, expect: warn, dataLoss: true}
    - name: one rack of two
      given: {"spec.datacenter.racks[name=b].members": 3}
      edit: {"spec.datacenter.racks[0].members": 0}
      expect: allow
    - {name: created empty, create: {"spec.datacenter.racks[0].members": 0}, expect: allow}
  scylla/fewer-cpus:
    - {name: halved, edit: {$cpu: 2}, expect: warn}
    - {name: doubled, edit: {$cpu: 8}, expect: allow}
    - {name: an empty rack, given: {"spec.datacenter.racks[0].members": 0}, edit: {$cpu: 2}, expect: allow}
    - {name: still one shard, given: {$cpu: 1}, edit: {$cpu: 500m}, expect: allow}
    - {name: before tablets, given: {spec.version: 5.4.0}, edit: {$cpu: 2}, expect: allow}
  scylla/downgrade:
    - {name: a release down, edit: {spec.version: 6.0.4}, expect: warn}
    - {name: a patch down, edit: {spec.version: 6.1.1}, expect: allow}
    - {name: back to what runs, given: {status.racks.a.version: 6.0.4}, edit: {spec.version: 6.0.4}, expect: allow}
    - name: when one rack has moved on
      given: {status.racks: {a: {version: 6.1.2}, b: {version: 6.0.4}}}
      edit: {spec.version: 6.0.4}
      expect: warn
  scylla/release-skipped:
    - {name: 6.2 skipped, edit: {spec.version: 2025.1.2}, expect: warn}
    - {name: the next, edit: {spec.version: 6.2.3}, expect: allow}
    - {name: from the last open release, given: {spec.version: 6.2.3}, edit: {spec.version: 2025.1.2}, expect: allow}
    - name: to the enterprise build
      given: {spec.version: 6.0.4}
      edit: {spec.version: 2024.2.0, spec.repository: scylladb/scylla-enterprise}
      expect: allow
    - {name: 2027.1 skipped, given: {spec.version: 2026.1.2}, edit: {spec.version: 2028.1.0}, expect: warn}
  scylla/busy:
    - name: a second upgrade
      given: {status.upgrade: {fromVersion: 6.0.4, toVersion: 6.1.2}}
      edit: {spec.version: 6.2.3}
      expect: warn
    - name: another field
      given: {status.upgrade: {fromVersion: 6.0.4, toVersion: 6.1.2}}
      edit: {spec.agentVersion: 3.5.0}
      expect: allow
  scylla/disk-too-small:
    - {name: in production, create: $small, expect: warn}
    - {name: in developer mode, create: [$small, {spec.developerMode: true}], expect: allow}
    - {name: large enough, create: {}, expect: allow}
