# Servers and workers that share PostgreSQL and a bucket. Their own disks hold only copies and work in progress.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../base
  - worker.yaml
images:
  - { name: gatherline, newName: registry.example.com/gatherline, newTag: 0.1.0 }
replicas:
  - { name: gatherline-server, count: 2 }
patches:
  # Servers leave indexing to the workers.
  - target: { kind: Deployment, name: gatherline-server }
    patch: |
      - op: add
        path: /spec/template/spec/containers/0/env
        value: [{ name: GATHERLINE_JOBS, value: "0" }]
