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

  - id: gitops/uninstall
    rule: release-disks
    action: warn
    category: data-loss
    dataLoss: false
    harm: An uninstall deletes the PVCs that the chart has made. Those of a StatefulSet usually stay.
    remedy: "Make sure of a backup, or first annotate the PVCs with helm.sh/resource-policy: keep."
    source: https://helm.sh/docs/howto/charts_tips_and_tricks/#tell-helm-not-to-uninstall-a-resource
