apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: gitops
  title: Argo CD, Flux and K3s
  description: Deleting a deployer's resource can delete all that it has applied. What it has applied to another cluster is not seen.
  since: "0.3"
match:
  - {group: argoproj.io, kind: Application, resource: applications}
  - {group: argoproj.io, kind: ApplicationSet, resource: applicationsets}
  - {group: kustomize.toolkit.fluxcd.io, kind: Kustomization, resource: kustomizations}
  - {group: helm.toolkit.fluxcd.io, kind: HelmRelease, resource: helmreleases}
  - {group: helm.cattle.io, kind: HelmChart, resource: helmcharts}

policies:
  - id: gitops/delete
    rule: takes-resources
    category: data-loss
    harm: Its controller deletes what it has deployed.
    remedy: Keep it, or first mark the data so that the deployer keeps it.
    source: [https://github.com/argoproj/argo-cd/issues/12388, "fluxcd/kustomize-controller: docs/spec/v1/kustomizations.md, Deletion policy"]
