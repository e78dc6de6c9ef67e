"""A one-node cluster with a real kubelet, which needs no container engine."""
