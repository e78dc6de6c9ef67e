apiVersion: kubeproxy.config.k8s.io/v1alpha1
kind: KubeProxyConfiguration
clientConnection: {kubeconfig: /node/pki/proxy.conf}
mode: iptables
clusterCIDR: 10.244.0.0/24
oomScoreAdj: 0
# The zeros leave nf_conntrack_max and the hash size alone, which are machine-wide.
conntrack: {maxPerCore: 0, tcpEstablishedTimeout: 0s, tcpCloseWaitTimeout: 0s}
