apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
object: {apiVersion: v1, kind: Namespace}
cases: {}
