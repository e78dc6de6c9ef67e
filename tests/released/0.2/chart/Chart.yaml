apiVersion: v2
name: stateguard
description: Stops edits that a database's operator would ignore, stall on, or turn into data loss.
type: application
version: 0.2.0
appVersion: 0.2.0
# Match conditions are on by default from 1.28.
kubeVersion: ">=1.28.0-0"
