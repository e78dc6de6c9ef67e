apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: rabbitmq-topology
  title: RabbitMQ queues and virtual hosts
  since: "0.2"
  description: >-
    Read from rabbitmq/messaging-topology-operator at e736e2d, after 1.20.1. Its own webhook refuses another name, type or arguments.
    Kubernetes does not show whether a queue holds messages, so the delete of an empty one is denied too.
match:
  - {group: rabbitmq.com, versions: v1beta1, kind: Queue, resource: queues}
  - {group: rabbitmq.com, versions: v1beta1, kind: Vhost, resource: vhosts}
source: ["rabbitmq/messaging-topology-operator: internal/controller, DeleteFunc, and docs/api, deletionPolicy",
         "https://github.com/rabbitmq/messaging-topology-operator/issues/747"]

policies:
  - id: rabbitmq-topology/delete
    rule: delete-guard
    evenIfOrphaning: true
    unless: [{path: spec.deletionPolicy, equals: retain}, {path: spec.deleteIfEmpty, equals: true}]
    irreversible: true
    harm: The operator deletes {$.spec.name} in RabbitMQ, with all the messages in it.
    remedy: To keep it, first set spec.deletionPolicy to retain.
