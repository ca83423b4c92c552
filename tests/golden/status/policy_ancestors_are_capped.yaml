# A policy's status lists sixteen targets, and says how many it leaves out.
steps:
  - apply:
      PlacementPolicy/pilotage-system/rail: {}
      Gateway/g01: {}
      Gateway/g02: {}
      Gateway/g03: {}
      Gateway/g04: {}
      Gateway/g05: {}
      Gateway/g06: {}
      Gateway/g07: {}
      Gateway/g08: {}
      Gateway/g09: {}
      Gateway/g10: {}
      Gateway/g11: {}
      Gateway/g12: {}
      Gateway/g13: {}
      Gateway/g14: {}
      Gateway/g15: {}
      Gateway/g16: {}
      Gateway/g17: {}
    expect:
      says: [PlacementPolicy/pilotage-system/rail...1 more gateway not listed]
      never: [ancestors.16]
