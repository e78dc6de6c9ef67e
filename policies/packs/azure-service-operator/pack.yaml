apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: azure-service-operator
  title: Azure Service Operator
  since: "0.3"
  description: Read from Azure/azure-service-operator at 00df211. The pack cannot see the operator's own default reconcile policy.
match:
  - {group: dbforpostgresql.azure.com, kind: FlexibleServer, resource: flexibleservers}
  - {group: dbforpostgresql.azure.com, kind: FlexibleServersDatabase, resource: flexibleserversdatabases}
  - {group: dbformysql.azure.com, kind: FlexibleServer, resource: flexibleservers}
  - {group: dbformysql.azure.com, kind: FlexibleServersDatabase, resource: flexibleserversdatabases}
  - {group: storage.azure.com, kind: StorageAccount, resource: storageaccounts}
  - {group: resources.azure.com, kind: ResourceGroup, resource: resourcegroups}
source: ["Azure/azure-service-operator: v2/internal/reconcilers/generic/generic_reconciler.go, delete",
         "https://azure.github.io/azure-service-operator/guide/annotations/"]
lookups: {namespace: {kind: Namespace, version: v1, resource: namespaces, namespaced: false, name: "{namespace}"}}

policies:
  - id: azure-service-operator/delete
    rule: delete-guard
    evenIfOrphaning: true
    unless:
      - {path: 'metadata.annotations["serviceoperator.azure.com/reconcile-policy"]', oneOf: [skip, detach-on-delete]}
      - {path: spec.createMode, equals: Replica}
      - allOf: [{path: metadata.uid, present: true}, {path: status.id, present: false}]  # It was never created.
      - allOf:
          - {path: 'metadata.annotations["serviceoperator.azure.com/reconcile-policy"]', present: false}
          - {lookup: namespace, path: 'metadata.annotations["serviceoperator.azure.com/reconcile-policy"]', oneOf: [skip, detach-on-delete]}
    warnWhen: {path: kind, equals: ResourceGroup}  # It may hold no data.
    irreversible: true
    harm: The operator deletes it in Azure, with everything in it.
    remedy: To keep it, first give it the annotation serviceoperator.azure.com/reconcile-policy=detach-on-delete.
