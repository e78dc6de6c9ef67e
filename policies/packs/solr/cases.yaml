apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  size: spec.dataStorage.persistent.pvcTemplate.spec.resources.requests.storage
  ownZookeeper: spec.zookeeperRef.connectionInfo.internalConnectionString
  zookeeperSize: spec.zookeeperRef.provided.persistence.spec.resources.requests.storage
object:
  apiVersion: solr.apache.org/v1beta1
  kind: SolrCloud
  metadata: {name: shop}
  spec:
    solrImage: {tag: 9.6.1}
    dataStorage: {persistent: {pvcTemplate: {spec: {resources: {requests: {storage: 20Gi}}}}}}
cases:
  solr/storage-shrink:
    - {name: lowered, edit: {$size: 10Gi}, expect: deny}
    - name: an ignored growth reverted
      claims: {data-shop-solrcloud-0: 10Gi}
      edit: {$size: 10Gi}
      expect: allow
    - name: lowered after a growth that the storage cannot give
      given: {$size: 900Ti}
      operatorVersion: 0.10.0
      claims: {data-shop-solrcloud-0: {size: 900Ti, capacity: 20Gi}}
      edit: {$size: 50Gi}
      expect: allow
  solr/storage-growth:
    - {name: under 0.9, operatorVersion: 0.9.1, edit: {$size: 30Gi}, expect: deny}
    - {name: under an unknown version, edit: {$size: 30Gi}, expect: warn}
    - name: after the PVCs
      claims: {data-shop-solrcloud-0: 30Gi}
      edit: {$size: 30Gi}
      expect: allow
  solr/storage-cannot-expand:
    - name: a fixed StorageClass
      claims: {data-shop-solrcloud-0: {size: 20Gi, class: fixed}}
      edit: {$size: 30Gi}
      expect: deny
    - {name: a StorageClass that expands, operatorVersion: 0.10.0, edit: {$size: 30Gi}, expect: allow}
  solr/storage-class:
    - name: another StorageClass
      edit: {spec.dataStorage.persistent.pvcTemplate.spec.storageClassName: fast}
      expect: warn
    - name: the StorageClass in use
      claims: {data-shop-solrcloud-0: 20Gi}
      edit: {spec.dataStorage.persistent.pvcTemplate.spec.storageClassName: standard}
      expect: allow
  solr/storage-added:
    - {name: from ephemeral, given: {spec.dataStorage: null}, edit: {spec.dataStorage.persistent: {}}, expect: deny}
    - name: put back
      given: {spec.dataStorage: null}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: shop-solrcloud}
        spec: {volumeClaimTemplates: [{metadata: {name: data}}]}
      edit: {spec.dataStorage.persistent: {}}
      expect: pass
  solr/storage-removed:
    - {name: to ephemeral, edit: {spec.dataStorage: null}, expect: warn}
    - name: from a StatefulSet that has it
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: shop-solrcloud}
        spec: {volumeClaimTemplates: [{metadata: {name: data}}]}
      edit: {spec.dataStorage: null}
      expect: warn
    - name: a failed addition reverted
      cluster: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: shop-solrcloud}}
      edit: {spec.dataStorage: null}
      expect: pass
  solr/storage-drift:
    - {name: an ignored growth, scan: {}, claims: {data-shop-solrcloud-0: 10Gi}, expect: deny}
    - {name: in step, scan: {}, claims: {data-shop-solrcloud-0: 20Gi}, expect: allow}
  solr/delete:
    - name: with its PVCs
      given: {spec.dataStorage.persistent.reclaimPolicy: Delete}
      delete: {}
      expect: warn
      dataLoss: true
    - name: with those of ZooKeeper
      given: {spec.zookeeperRef.provided.persistence.reclaimPolicy: Delete}
      delete: {}
      expect: warn
    - {name: by default, delete: {}, expect: allow}
  solr/claim-field:
    - name: access modes
      edit: {spec.dataStorage.persistent.pvcTemplate.spec.accessModes: [ReadWriteMany]}
      expect: warn
    - {name: another name, edit: {spec.dataStorage.persistent.pvcTemplate.metadata.name: index}, expect: warn}
    - name: a selector
      edit: {spec.dataStorage.persistent.pvcTemplate.spec.selector.matchLabels: {disk: ssd}}
      expect: warn
    - name: the default written out
      edit: {spec.dataStorage.persistent.pvcTemplate.spec.accessModes: [ReadWriteOnce]}
      expect: allow
    - name: reverted to what the PVCs have
      given: {spec.dataStorage.persistent.pvcTemplate.spec.accessModes: [ReadWriteMany]}
      cluster:
        apiVersion: v1
        kind: PersistentVolumeClaim
        metadata: {name: data-shop-solrcloud-0}
        spec: {accessModes: [ReadWriteOnce]}
      edit: {spec.dataStorage.persistent.pvcTemplate.spec.accessModes: null}
      expect: allow
  solr/scaled-to-nothing:
    - name: with PVCs that go
      given: {spec.replicas: 3, spec.dataStorage.persistent.reclaimPolicy: Delete}
      scale: 0
      expect: warn
      dataLoss: true
    - {name: ephemeral, given: {spec.dataStorage: null}, edit: {spec.replicas: 0}, expect: warn}
    - {name: to one, given: {spec.dataStorage: null}, edit: {spec.replicas: 1}, expect: allow}
    - name: on the nodes' disks
      given: {spec.dataStorage: {ephemeral: {hostPath: {path: /solr}}}}
      edit: {spec.replicas: 0}
      expect: allow
    - {name: with PVCs that stay, edit: {spec.replicas: 0}, expect: allow}
  solr/scale-down-unvacated:
    - name: unvacated
      given: {spec.scaling.vacatePodsOnScaleDown: false}
      edit: {spec.replicas: 2}
      expect: warn
      dataLoss: true
    - {name: paused, given: {spec.scaling.vacatePodsOnScaleDown: false}, edit: {spec.replicas: 0}, expect: allow}
    - {name: vacated, edit: {spec.replicas: 2}, expect: allow}
  solr/zookeeper-replaced:
    - {name: by one's own, edit: {$ownZookeeper: "zk:2181"}, expect: warn, dataLoss: true}
    - name: by a provided one
      given: {$ownZookeeper: "zk:2181"}
      edit: {spec.zookeeperRef: null}
      expect: warn
    - name: one more server
      given: {$ownZookeeper: "a:2181"}
      edit: {$ownZookeeper: "a:2181,b:2181"}
      expect: allow
  solr/chroot:
    - {name: set, edit: {spec.zookeeperRef.provided.chroot: /solr}, expect: warn}
    - name: set on one's own
      given: {$ownZookeeper: "zk:2181"}
      edit: {spec.zookeeperRef.connectionInfo.chroot: /solr}
      expect: warn
    - name: the default written out
      given: {$ownZookeeper: "zk:2181"}
      edit: {spec.zookeeperRef.connectionInfo.chroot: /}
      expect: allow
    - name: the slash added
      given: {spec.zookeeperRef.provided.chroot: solr}
      edit: {spec.zookeeperRef.provided.chroot: /solr}
      expect: allow
    - name: the slash left out
      given: {spec.zookeeperRef.provided.chroot: /solr}
      edit: {spec.zookeeperRef.provided.chroot: solr}
      expect: allow
    - name: another path without a slash
      given: {spec.zookeeperRef.provided.chroot: solr}
      edit: {spec.zookeeperRef.provided.chroot: search}
      expect: warn
      dataLoss: true
  solr/zookeeper-storage:
    - {name: to ephemeral, edit: {spec.zookeeperRef.provided.ephemeral: {}}, expect: warn, dataLoss: true}
    - name: to PVCs
      given: {spec.dataStorage: null}
      edit: {spec.zookeeperRef.provided.persistence: {}}
      expect: warn
    - {name: the default written out, edit: {spec.zookeeperRef.provided.persistence: {}}, expect: allow}
    - {name: another ZooKeeper, edit: {$ownZookeeper: "zk:2181"}, expect: pass}
  solr/zookeeper-disk:
    - {name: raised, given: {$zookeeperSize: 5Gi}, edit: {$zookeeperSize: 10Gi}, expect: warn}
    - name: after the PVCs
      given: {$zookeeperSize: 5Gi}
      claims: {data-shop-solrcloud-zookeeper-0: 10Gi}
      edit: {$zookeeperSize: 10240Mi}
      expect: allow
    - {name: filled in by the operator, edit: {$zookeeperSize: 5Gi}, expect: allow}
    - name: left to the operator
      given: {$zookeeperSize: 5Gi}
      edit: {spec.zookeeperRef: null}
      expect: allow
    - name: first written
      given: {spec.zookeeperRef.provided.persistence: {}}
      edit: {$zookeeperSize: 10Gi}
      expect: warn
      mentions: 5Gi -> 10Gi
    - name: the default written out
      given: {spec.zookeeperRef.provided.persistence: {}}
      edit: {$zookeeperSize: 5Gi}
      expect: allow
  solr/node-names:
    - {name: another port, edit: {spec.solrAddressability.podPort: 8080}, expect: warn}
    - {name: the default written out, edit: {spec.solrAddressability.podPort: 8983}, expect: allow}
    - name: a port behind node Services
      given: {spec.solrAddressability.external: {method: Ingress, domainName: a.test}}
      edit: {spec.solrAddressability.podPort: 8080}
      expect: allow
    - name: a port behind one Ingress
      given: {spec.solrAddressability.external: {method: Ingress, domainName: a.test, hideNodes: true}}
      edit: {spec.solrAddressability.podPort: 8080}
      expect: warn
    - name: a port with DNS names
      given: {spec.solrAddressability.external: {method: ExternalDNS, domainName: a.test}}
      edit: {spec.solrAddressability.podPort: 8080}
      expect: warn
    - name: another domain
      given: {spec.solrAddressability.external: {method: Ingress, domainName: a.test}}
      edit: {spec.solrAddressability.kubeDomain: b.test}
      expect: warn
  solr/node-addresses:
    - name: each node exposed
      edit: {spec.solrAddressability.external: {method: Ingress, domainName: a.test}}
      expect: warn
    - name: the nodes hidden
      given: {spec.solrAddressability.external: {method: Ingress, domainName: a.test}}
      edit: {spec.solrAddressability.external.hideNodes: true}
      expect: warn
    - name: only the common Service exposed
      edit: {spec.solrAddressability.external: {method: Ingress, domainName: a.test, hideNodes: true}}
      expect: allow
    - {name: by DNS, edit: {spec.solrAddressability.external: {method: ExternalDNS, domainName: a.test}}, expect: allow}
  solr/external-names:
    - name: another domain
      given: {spec.solrAddressability.external: {method: Ingress, domainName: a.test, useExternalAddress: true}}
      edit: {spec.solrAddressability.external.domainName: b.test}
      expect: warn
    - name: switched off
      given: {spec.solrAddressability.external: {method: Ingress, domainName: a.test, useExternalAddress: true}}
      edit: {spec.solrAddressability.external.useExternalAddress: false}
      expect: warn
    - name: a domain that names no node
      given: {spec.solrAddressability.external: {method: Ingress, domainName: a.test}}
      edit: {spec.solrAddressability.external.domainName: b.test}
      expect: allow
    - name: switched off by the operator
      given:
        spec.solrAddressability.external:
          method: Ingress
          domainName: a.test
          useExternalAddress: true
          hideNodes: true
      edit: {spec.solrAddressability.external.useExternalAddress: false}
      expect: allow
    - name: switched on
      given: {spec.solrAddressability.external: {method: Ingress, domainName: a.test}}
      edit: {spec.solrAddressability.external.useExternalAddress: true}
      expect: warn
      mentions: false -> true
  solr/downgrade:
    - {name: a major down, edit: {spec.solrImage.tag: 8.11.3}, expect: warn}
    - {name: a patch down, edit: {spec.solrImage.tag: 9.6.0}, expect: allow}
    - name: back to what runs
      given: {status: {version: 8.11.3, replicas: 3, readyReplicas: 3, upToDateNodes: 0}}
      edit: {spec.solrImage.tag: 8.11.3}
      expect: allow
    - {name: with no files kept, given: {spec.dataStorage: null}, edit: {spec.solrImage.tag: 9.5.0}, expect: allow}
  solr/major-skipped:
    - {name: from 7, given: {spec.solrImage.tag: 7.7.3}, edit: {spec.solrImage.tag: 9.6.1}, expect: warn}
    - name: before the last upgrade has run
      given: {status: {version: 8.11.3, replicas: 3, readyReplicas: 3, upToDateNodes: 0}}
      edit: {spec.solrImage.tag: 10.0.0}
      expect: warn
    - {name: the next, edit: {spec.solrImage.tag: 10.0.0}, expect: allow}
