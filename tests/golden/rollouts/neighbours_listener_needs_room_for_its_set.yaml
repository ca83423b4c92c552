# A neighbour's listener is refused if its name leaves no room for the set's, by which a rollout tells it from the owner's.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {allowedListeners: {namespaces: {from: All}}}
      ListenerSet/team/blog:
        spec:
          listeners:
            - name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa.aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa.aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa.aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
              protocol: HTTP
              port: 80
              hostname: blog.example.com
    expect: {hosts: {a: [http]}, says: [longer than 253 characters]}
