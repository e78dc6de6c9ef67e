apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: topics
  title: Pulsar, Confluent and Koperator topics
  since: "0.3"
  description: >-
    Read from streamnative/pulsar-resources-operator at 7012b18 and banzaicloud/koperator at 9b59b31. For Confluent only the manual is
    public, and for Koperator only the source shows the harm, so those two warn.
match:
  - {group: resource.streamnative.io, kind: PulsarTopic, resource: pulsartopics}
  - {group: platform.confluent.io, kind: KafkaTopic, resource: kafkatopics}
  - {group: kafka.banzaicloud.io, kind: KafkaTopic, resource: kafkatopics}

policies:
  - id: topics/pulsar-deleted
    rule: delete-guard
    kinds: PulsarTopic
    evenIfOrphaning: true
    unless:
      - {path: spec.lifecyclePolicy, equals: KeepAfterDeletion}
      - {path: spec.persistent, equals: false}
      - {path: spec.name, matches: "non-persistent://.*"}
      - allOf: [{path: metadata.uid, present: true},  # It was never created.
                {anyOf: [{path: status.observedGeneration, present: false}, {path: status.observedGeneration, equals: 0}]}]
    irreversible: true
    harm: The operator deletes {.spec.name} in Pulsar by force, with all its messages and subscriptions.
    remedy: To keep it, first set spec.lifecyclePolicy to KeepAfterDeletion.
    source: "streamnative/pulsar-resources-operator: pkg/connection/reconcile_topic.go; docs/pulsar_resource_lifecycle.md"

  - id: topics/kafka-deleted
    rule: delete-guard
    kinds: KafkaTopic
    evenIfOrphaning: true
    unless: {path: metadata.annotations.managedBy, present: true, noneOf: [koperator]}
    category: data-loss
    action: warn
    harm: The operator deletes the topic in Kafka, with all its messages.
    remedy: Keep it until nobody needs the messages.
    source: ["https://docs.confluent.io/operator/current/co-manage-topics.html", "banzaicloud/koperator: kafkatopic_controller.go"]
