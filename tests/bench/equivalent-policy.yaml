# The same StatefulSet checks as equivalent.rego.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: equivalent}
spec:
  matchConstraints:
    namespaceSelector:
      matchLabels: {kubernetes.io/metadata.name: policy}
    resourceRules:
      - {apiGroups: [apps], apiVersions: [v1], resources: [statefulsets], operations: [UPDATE]}
  validations:
    - expression: object.spec.serviceName == oldObject.spec.serviceName
    - expression: object.spec.selector == oldObject.spec.selector
    - expression: object.spec.podManagementPolicy == oldObject.spec.podManagementPolicy
    - expression: object.spec.volumeClaimTemplates == oldObject.spec.volumeClaimTemplates
    # Kubernetes refuses the four above before a policy sees them, so this one shows that it is in force.
    - expression: object.spec.replicas >= oldObject.spec.replicas
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: equivalent}
spec: {policyName: equivalent, validationActions: [Deny]}
