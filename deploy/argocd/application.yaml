# An Argo CD Application that installs a single hub.
# Set repoURL to where you keep this repository, and image to where you pushed the image.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: pilotage
  namespace: argocd
spec:
  project: default
  source:
    repoURL: https://git.example/pilotage.git
    targetRevision: v0.1.0
    path: host/chart
    helm:
      valuesObject:
        image: registry.example/pilotage
  destination:
    server: https://kubernetes.default.svc
    namespace: pilotage-system
  syncPolicy:
    automated: {prune: true, selfHeal: true}
    # With server-side apply, the webhooks that the hub fills in are left alone.
    syncOptions: [CreateNamespace=true, ServerSideApply=true]
