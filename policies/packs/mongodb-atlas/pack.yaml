apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: mongodb-atlas
  title: MongoDB Atlas
  since: "0.3"
  description: >-
    Read from mongodb/mongodb-atlas-kubernetes at 3fb4fa5, after 2.15.1. The operator keeps a deployment by default. The pack cannot see
    whether --object-deletion-protection is switched off.
match: {group: atlas.mongodb.com, kind: AtlasDeployment, resource: atlasdeployments}
source: "mongodb/mongodb-atlas-kubernetes: AtlasDeploymentReconciler.delete, IsResourcePolicyKeepOrDefault; docs/annotations.md"

policies:
  - id: mongodb-atlas/delete
    rule: delete-guard
    evenIfOrphaning: true
    when: {path: 'metadata.annotations["mongodb.com/atlas-resource-policy"]', equals: delete}
    unless:
      - {path: spec.*.terminationProtectionEnabled, equals: true}
      - {path: 'metadata.annotations["mongodb.com/atlas-reconciliation-policy"]', equals: skip}
      - allOf: [{path: metadata.uid, present: true}, {path: status.stateName, present: false}]  # It was never created.
    irreversible: true
    harm: The operator terminates the deployment in Atlas, with all its data.
    remedy: To keep it, first set the annotation mongodb.com/atlas-resource-policy to keep.
