apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: secret
  title: Secrets
  description: Sent only from namespaces labelled stateguard.dev/secrets=true. No policy sees a value, only whether it changes.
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
