apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
object:
  apiVersion: rabbitmq.com/v1beta1
  kind: Queue
  metadata: {name: orders, namespace: bus}
  spec: {name: orders, rabbitmqClusterReference: {name: jobs}}
cases:
  rabbitmq-topology/delete:
    - {name: a queue, delete: {}, expect: deny, dataLoss: true}
    - {name: by a service account, as: "system:serviceaccount:ci:cleanup", delete: {}, expect: warn, dataLoss: true}
    - name: "a virtual host, even if orphaning"
      given: {kind: Vhost}
      delete: {propagationPolicy: Orphan}
      expect: deny
    - {name: retained, given: {spec.deletionPolicy: retain}, delete: {}, expect: allow}
    - {name: only once it is empty, given: {spec.deleteIfEmpty: true}, delete: {}, expect: allow}
