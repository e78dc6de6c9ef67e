groups:
  - name: stateguard
    rules:
      - alert: StateguardFailingOpen
        expr: sum(rate(apiserver_admission_webhook_fail_open_count{name=~".+[.]stateguard[.]dev"}[10m])) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The API server cannot call stateguard, and lets edits through unchecked.
      - alert: StateguardFailingClosed
        expr: sum(rate(apiserver_admission_webhook_rejection_count{name=~".+[.]stateguard[.]dev", error_type="calling_webhook_error"}[10m])) > 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: The API server cannot call stateguard, and refuses spec edits of guarded resources and deletes of PVCs and protected objects.
      - alert: StateguardCertificateExpiring
        expr: min(stateguard_certificate_expiry_timestamp_seconds) - time() < 14 * 86400
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: The serving certificate expires within two weeks, and has not been renewed.
      - alert: StateguardLookupsFailing
        expr: sum(rate(stateguard_lookup_failures_total[15m])) / sum(rate(stateguard_lookups_total[15m])) > 0.1
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: stateguard cannot read the cluster, so some checks only warn.
      - alert: StateguardReloadFailed
        expr: sum by (what) (increase(stateguard_reload_failures_total[30m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: stateguard could not load a change to its {{ $labels.what }}. Its log has the cause.
      - alert: StateguardTrashFailed
        expr: sum(increase(stateguard_trash_failures_total[30m])) > 0
        labels: {severity: critical}
        annotations:
          summary: The trash cannot keep a PV, so the delete of its PVC is refused in a namespace that enforces, and is final elsewhere.
          description: >-
            The TrashFailed Event on the PV and stateguard's log give the cause. Remove it, and controllers retry the
            delete. To delete the PVC without keeping its data, label it stateguard.dev/trash=false.
      - alert: StateguardTrashOverdue
        expr: max(stateguard_trash_overdue_volumes) > 0
        for: 24h
        labels: {severity: warning}
        annotations:
          summary: PVs are still in the trash after they have expired. See the CronJob stateguard-trash.
      - alert: StateguardEditFailed
        expr: max by (target_namespace) (stateguard_failing_changes) > 0
        labels: {severity: warning}
        annotations:
          summary: A change in namespace {{ $labels.target_namespace }} was ignored, is stuck, or has taken a database down.
          description: Run `stateguard history --failed -n {{ $labels.target_namespace }}`, or read the EditFailed Event.
