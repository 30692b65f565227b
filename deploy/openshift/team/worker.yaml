apiVersion: apps/v1
kind: Deployment
metadata:
  name: gatherline-worker
spec:
  replicas: 2
  selector:
    matchLabels: &labels
      app.kubernetes.io/name: gatherline
      app.kubernetes.io/component: worker
  template:
    metadata:
      labels: *labels
    spec:
      automountServiceAccountToken: false
      # Otherwise the Service "gatherline" would set GATHERLINE_PORT to a tcp:// address.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: gatherline
          image: gatherline
          args: [worker]
          envFrom:
            - secretRef: { name: gatherline }
          ports:
            - { name: operations, containerPort: 9090 }
          startupProbe:
            httpGet: { path: /healthz, port: operations }
            periodSeconds: 2
            failureThreshold: 90
          livenessProbe:
            httpGet: { path: /healthz, port: operations }
            timeoutSeconds: 10
          readinessProbe:
            httpGet: { path: /readyz, port: operations }
            timeoutSeconds: 10
          resources:
            requests: { cpu: "2", memory: 2Gi }
            limits: { memory: 4Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: data, mountPath: /data }
            - { name: tmp, mountPath: /tmp }
      volumes:
        - name: data
          emptyDir: {}
        - name: tmp
          emptyDir: {}
