# What stateguard checks in the benchmark's reviews, without its look-ups, logs and metrics.
package system

request := input.request

old := request.oldObject.spec

new := request.object.spec

problems contains sprintf("spec.%s must stay as it is", [field]) if {
	request.kind.kind == "StatefulSet"
	some field in ["serviceName", "selector", "podManagementPolicy", "volumeClaimTemplates"]
	object.get(old, field, null) != object.get(new, field, null)
}

problems contains sprintf("spec.storage.size: %s -> %s", [old.storage.size, new.storage.size]) if {
	request.kind.kind == "Database"
	units.parse(new.storage.size) < units.parse(old.storage.size)
}

main := {
	"apiVersion": "admission.k8s.io/v1",
	"kind": "AdmissionReview",
	"response": {"uid": request.uid, "allowed": count(problems) == 0, "status": {"message": concat("; ", problems)}},
}
