apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: nats
  title: NATS JetStream
  since: "0.3"
  description: Read from nats-io/nack at f6dad09, after 0.22.4. The pack cannot see the controller's --read-only flag.
match:
  - {group: jetstream.nats.io, kind: Stream, resource: streams}
  - {group: jetstream.nats.io, kind: KeyValue, resource: keyvalues}
  - {group: jetstream.nats.io, kind: ObjectStore, resource: objectstores}
source: ["nats-io/nack: internal/controller, deleteStream; controllers/jetstream, cleanupStreams; docs/api.md, preventDelete",
         "https://github.com/nats-io/nack/issues/120"]
conditions:  # A manifest in Git has neither a uid nor a status, so it counts as created.
  neverCreated: [{path: metadata.uid, present: true}, {none: "status.conditions[*]", where: {path: status, equals: "True"}},
                 {anyOf: [{path: status.observedGeneration, present: false}, {path: status.observedGeneration, equals: 0}]}]

policies:
  - id: nats/delete
    rule: delete-guard
    evenIfOrphaning: true
    unless: [{path: spec.preventDelete, equals: true}, neverCreated]
    warnWhen: {path: spec.mirror.name, matches: .+}  # Its origin may still have the messages.
    irreversible: true
    harm: The controller deletes it in JetStream, with everything that it stores.
    remedy: To keep the data, first set spec.preventDelete to true.
