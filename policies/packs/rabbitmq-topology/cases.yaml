apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
object:
  apiVersion: rabbitmq.com/v1beta1
  kind: Queue
  metadata: {name: orders, namespace: bus}
  spec: {name: orders, rabbitmqClusterReference: {name: jobs}}
cases:
  rabbitmq-topology/delete:
    - {name: a queue, delete: {}, expect: warn, dataLoss: true}
    - {name: "a virtual host, even if orphaning", given: {kind: Vhost}, delete: {propagationPolicy: Orphan}, expect: warn}
    - {name: retained, given: {spec.deletionPolicy: retain}, delete: {}, expect: allow}
    - {name: only once it is empty, given: {spec.deleteIfEmpty: true}, delete: {}, expect: allow}
