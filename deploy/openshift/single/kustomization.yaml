# One pod, with everything on one volume.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../base
  - volume.yaml
images:
  - { name: gatherline, newName: registry.example.com/gatherline, newTag: 0.1.0 }
patches:
  # Recreate: only one process may have the SQLite catalogue open.
  - target: { kind: Deployment, name: gatherline-server }
    patch: |
      - op: add
        path: /spec/strategy
        value: { type: Recreate }
      - op: replace
        path: /spec/template/spec/volumes/0
        value: { name: data, persistentVolumeClaim: { claimName: gatherline } }
