# A merged Gateway has at most 64 listeners, and the surplus is refused by name.
steps:
  - apply:
      Cluster/a: {}
      GatewayClass/pilotage: {spec: {parametersRef: {group: "", kind: ConfigMap, namespace: admin, name: class}}}
      ConfigMap/admin/class: {data: {listenerSets: Merge}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - {name: l1, protocol: HTTP, port: 8001}
            - {name: l2, protocol: HTTP, port: 8002}
            - {name: l3, protocol: HTTP, port: 8003}
            - {name: l4, protocol: HTTP, port: 8004}
            - {name: l5, protocol: HTTP, port: 8005}
            - {name: l6, protocol: HTTP, port: 8006}
            - {name: l7, protocol: HTTP, port: 8007}
            - {name: l8, protocol: HTTP, port: 8008}
            - {name: l9, protocol: HTTP, port: 8009}
            - {name: l10, protocol: HTTP, port: 8010}
            - {name: l11, protocol: HTTP, port: 8011}
            - {name: l12, protocol: HTTP, port: 8012}
            - {name: l13, protocol: HTTP, port: 8013}
            - {name: l14, protocol: HTTP, port: 8014}
            - {name: l15, protocol: HTTP, port: 8015}
            - {name: l16, protocol: HTTP, port: 8016}
            - {name: l17, protocol: HTTP, port: 8017}
            - {name: l18, protocol: HTTP, port: 8018}
            - {name: l19, protocol: HTTP, port: 8019}
            - {name: l20, protocol: HTTP, port: 8020}
            - {name: l21, protocol: HTTP, port: 8021}
            - {name: l22, protocol: HTTP, port: 8022}
            - {name: l23, protocol: HTTP, port: 8023}
            - {name: l24, protocol: HTTP, port: 8024}
            - {name: l25, protocol: HTTP, port: 8025}
            - {name: l26, protocol: HTTP, port: 8026}
            - {name: l27, protocol: HTTP, port: 8027}
            - {name: l28, protocol: HTTP, port: 8028}
            - {name: l29, protocol: HTTP, port: 8029}
            - {name: l30, protocol: HTTP, port: 8030}
            - {name: l31, protocol: HTTP, port: 8031}
            - {name: l32, protocol: HTTP, port: 8032}
            - {name: l33, protocol: HTTP, port: 8033}
            - {name: l34, protocol: HTTP, port: 8034}
            - {name: l35, protocol: HTTP, port: 8035}
            - {name: l36, protocol: HTTP, port: 8036}
            - {name: l37, protocol: HTTP, port: 8037}
            - {name: l38, protocol: HTTP, port: 8038}
            - {name: l39, protocol: HTTP, port: 8039}
            - {name: l40, protocol: HTTP, port: 8040}
            - {name: l41, protocol: HTTP, port: 8041}
            - {name: l42, protocol: HTTP, port: 8042}
            - {name: l43, protocol: HTTP, port: 8043}
            - {name: l44, protocol: HTTP, port: 8044}
            - {name: l45, protocol: HTTP, port: 8045}
            - {name: l46, protocol: HTTP, port: 8046}
            - {name: l47, protocol: HTTP, port: 8047}
            - {name: l48, protocol: HTTP, port: 8048}
            - {name: l49, protocol: HTTP, port: 8049}
            - {name: l50, protocol: HTTP, port: 8050}
            - {name: l51, protocol: HTTP, port: 8051}
            - {name: l52, protocol: HTTP, port: 8052}
            - {name: l53, protocol: HTTP, port: 8053}
            - {name: l54, protocol: HTTP, port: 8054}
            - {name: l55, protocol: HTTP, port: 8055}
            - {name: l56, protocol: HTTP, port: 8056}
            - {name: l57, protocol: HTTP, port: 8057}
            - {name: l58, protocol: HTTP, port: 8058}
            - {name: l59, protocol: HTTP, port: 8059}
            - {name: l60, protocol: HTTP, port: 8060}
            - {name: l61, protocol: HTTP, port: 8061}
            - {name: l62, protocol: HTTP, port: 8062}
            - {name: l63, protocol: HTTP, port: 8063}
          allowedListeners: {namespaces: {from: All}}
      ListenerSet/blog/www:
        spec:
          listeners:
            - {name: last, protocol: HTTP, port: 80, hostname: last.example.com}
            - {name: surplus, protocol: HTTP, port: 80, hostname: surplus.example.com}
    expect:
      listeners: {last.www.blog: Accepted, surplus.www.blog: TooManyListeners}
      says: [no room for the listener surplus]
