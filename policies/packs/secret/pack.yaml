apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: secret
  title: Secrets
  description: Secrets are sent only where that is switched on. No policy sees a value, only whether it changes.
  since: "0.2"
match: {versions: v1, kind: Secret, resource: secrets}

policies:
  - id: secret/first-start-key
    rule: first-start-secret
    action: warn
    category: outage
    harm: The database took this value at its first start and keeps it in its files, so with another one clients are locked out.
    remedy: Keep the value that the files have, which most charts take as existingSecret, or change it in the database first.
    source: https://github.com/bitnami/charts/issues/2929

  - id: secret/needed
    rule: secret-in-use
    finds: needed
    since: "0.3"
    action: warn
    category: outage
    harm: A pod with data depends on this, and will not come back as it was once it restarts.
    remedy: Keep it, or first change the workload so that it no longer reads it.
    source: https://github.com/infinispan/infinispan-helm-charts/issues/34

  - id: secret/encryption-key
    rule: secret-in-use
    finds: encrypting
    since: "0.3"
    action: warn
    category: data-loss
    harm: By its name this key encrypts stored data, which no other key can read.
    remedy: Keep the value, which most charts take as existingSecret, or follow the application's steps for a new key.
    source: https://github.com/semaphoreui/semaphore/issues/3204
