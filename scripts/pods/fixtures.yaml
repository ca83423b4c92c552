# What the cluster has besides Pilotage: a data plane on the node's address, an application, and a client.
apiVersion: v1
kind: Namespace
metadata:
  name: edge
  annotations: {pilotage.dev/adopt: shop}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: traefik, namespace: edge}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: traefik}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin}
subjects: [{kind: ServiceAccount, name: traefik, namespace: edge}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: traefik}
spec: {controllerName: traefik.io/gateway-controller}
---
apiVersion: v1
kind: Pod
metadata: {name: traefik, namespace: edge}
spec:
  serviceAccountName: traefik
  hostNetwork: true
  terminationGracePeriodSeconds: 1
  containers:
    - name: traefik
      image: localhost/tools:test
      env: [{name: NODE, valueFrom: {fieldRef: {fieldPath: status.hostIP}}}]
      command:
        - traefik
        - --global.checkNewVersion=false
        - --entryPoints.web.address=:8000
        - --providers.kubernetesGateway.statusAddress.ip=$(NODE)
---
apiVersion: v1
kind: Pod
metadata: {name: app, namespace: edge, labels: {app: app}}
spec:
  serviceAccountName: traefik
  automountServiceAccountToken: false
  terminationGracePeriodSeconds: 1
  containers:
    - name: app
      image: localhost/tools:test
      command: [sh, -c, echo welcome >/tmp/index.html && exec httpd -f -p 8080 -h /tmp]
      readinessProbe: {tcpSocket: {port: 8080}, periodSeconds: 1}
---
apiVersion: v1
kind: Service
metadata: {name: app, namespace: edge}
spec:
  selector: {app: app}
  ports: [{port: 8080}]
---
apiVersion: v1
kind: Pod
metadata: {name: client, namespace: edge}
spec:
  serviceAccountName: traefik
  automountServiceAccountToken: false
  terminationGracePeriodSeconds: 1
  containers: [{name: client, image: "localhost/tools:test"}]
