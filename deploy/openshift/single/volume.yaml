apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: gatherline
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: { storage: 100Gi }
