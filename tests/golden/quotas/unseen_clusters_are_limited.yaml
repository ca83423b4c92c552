# Past --max-unseen-clusters a new cluster gets no mailbox, until an earlier one's agent calls.
flags: {max-unseen-clusters: 1}
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
    agents: {a: unseen, b: unseen}
    expect:
      says: ["error: Secret/shop/b...--max-unseen-clusters"]
  - agents: {a: idle}
    expect: {never: ["--max-unseen-clusters"]}
