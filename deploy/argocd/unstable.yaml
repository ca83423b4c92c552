# An Argo CD Application that installs the unstable hub of a pair.
# Set repoURL to where you keep this repository, and image to where you pushed the image.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: pilotage-unstable
  namespace: argocd
spec:
  project: default
  source:
    repoURL: https://git.example/pilotage.git
    targetRevision: main
    path: host/chart
    helm:
      valueFiles: [../../deploy/values/unstable.yaml]
      valuesObject:
        image: registry.example/pilotage:unstable
  destination:
    server: https://kubernetes.default.svc
    namespace: pilotage-unstable
  syncPolicy:
    automated: {prune: true, selfHeal: true}
    # With server-side apply, the webhooks that the hub fills in are left alone.
    syncOptions: [CreateNamespace=true, ServerSideApply=true]
