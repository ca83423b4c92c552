# The annotation listener-domains says which hostnames the sets of each namespace may claim.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        annotations:
          kuadrant.io/placement: name
          pilotage.dev/listener-domains: "*={namespace}.example.com, blog=News.org."
        spec: {allowedListeners: {namespaces: {from: All}}}
      ListenerSet/blog/www:
        spec:
          listeners:
            - {name: own, protocol: HTTP, port: 80, hostname: "*.blog.example.com"}
            - {name: extra, protocol: HTTP, port: 80, hostname: news.org}
            - {name: theirs, protocol: HTTP, port: 80, hostname: xblog.example.com}
            - {name: any, protocol: HTTP, port: 81}
      ListenerSet/own: {spec: {listeners: [{name: free, protocol: HTTP, port: 80, hostname: free.example.com}]}}
    expect:
      listeners:
        own.www.blog: Accepted
        extra.www.blog: Accepted
        theirs.www.blog: HostnameNotPermitted
        any.www.blog: HostnameNotPermitted
        free.own.shop: Accepted
      says: ["only hostnames within blog.example.com, news.org"]
