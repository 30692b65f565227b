apiVersion: v1
kind: Service
metadata:
  name: gatherline
spec:
  selector:
    app.kubernetes.io/name: gatherline
    app.kubernetes.io/component: server
  ports:
    - { name: http, port: 8080, targetPort: http }
---
apiVersion: route.openshift.io/v1
kind: Route
metadata:
  name: gatherline
  annotations:
    # The default of 30 s would cut off a chunk of an upload on a slow line.
    haproxy.router.openshift.io/timeout: 10m
spec:
  to: { kind: Service, name: gatherline }
  port: { targetPort: http }
  tls: { termination: edge, insecureEdgeTerminationPolicy: Redirect }
