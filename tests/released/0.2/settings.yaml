defaultMode: enforce
actions:                      # off, warn or deny, for a policy or a whole pack
  cratedb/creation-only: deny
  generic/*: warn
policiesAsOf: "0.1"           # policies of later releases only warn
operatorVersions:             # switches on the policies for older operators
  cratedb: 2.47.1
exempt:
  namespaces: [scratch]
  users: ["system:serviceaccount:velero:*"]
  groups: [break-glass]
overriders:                   # who may write an override; by default anyone who may edit
  groups: [dba]
genericResources:             # more custom resources for the net
  - {group: db.example.com, kind: Acme, resource: acmes}
trash: {keepFor: 72h}         # keeps the volumes of deleted claims
repair: false
holdRestarts: false
failOpen: false               # true: nothing is refused while stateguard is down
editableClaimTemplates: false # true: this cluster, if later than 1.37, lets claim templates change
