# A merge patch for Argo CD's ConfigMap argocd-cm. It replaces any health check that Argo CD has for these kinds,
# so the script also serves other controllers' Gateways.
data:
  resource.customizations.health.gateway.networking.k8s.io_Gateway: &script |
    local served = {"Accepted", "Programmed"}
    local needs = {Gateway = served, ListenerSet = served, Plugin = {"Ready"}, ManagedZone = {"Ready"}}
    local passing = {Pending = true, Loading = true, AddressNotAssigned = true}
    local status = obj.status or {}

    -- Ignore a condition that was set for an earlier generation of the object. Some controllers name no generation.
    local function current(holder, kind)
      for _, condition in ipairs(holder.conditions or {}) do
        local generation = condition.observedGeneration or obj.metadata.generation
        if condition.type == kind and generation == obj.metadata.generation then
          return condition
        end
      end
      return {}
    end

    local held = current(status, "Held")
    if held.status == "True" then
      return {status = "Degraded", message = "Held: " .. held.message}
    end
    for _, ancestor in ipairs(status.ancestors or {}) do
      local enforced = current(ancestor, "Enforced")
      if enforced.reason == "Held" or enforced.reason == "FellBack" then
        return {status = "Degraded", message = ancestor.ancestorRef.name .. ": " .. enforced.message}
      end
    end

    local rollout = current(status, "RolledOut")
    if rollout.status == "False" and rollout.reason == "Progressing" then
      return {status = "Progressing", message = rollout.message}
    end

    -- Returns the health that a condition gives, or nothing if it is true.
    local function judge(condition, prefix)
      local message = prefix .. (condition.message or "Waiting for the controller")
      if condition.status == "False" and not passing[condition.reason] then
        return {status = "Degraded", message = message}
      elseif condition.status ~= "True" then
        return {status = "Progressing", message = message}
      end
    end

    local condition
    for _, kind in ipairs(needs[obj.kind] or {"Accepted"}) do
      condition = current(status, kind)
      local health = judge(condition, "")
      if health then
        return health
      end
    end

    -- Most data planes keep a Gateway Programmed while one of its listeners is invalid.
    local worst
    local function consider(holder, kinds, prefix)
      for _, kind in ipairs(kinds) do
        local found = current(holder, kind)
        local health = found.type and judge(found, prefix)
        if health and (not worst or (worst.status ~= "Degraded" and health.status == "Degraded")) then
          worst = health
        end
      end
    end
    consider(status, {"ResolvedRefs"}, "")
    for _, listener in ipairs(status.listeners or {}) do
      consider(listener, {"Accepted", "ResolvedRefs", "Programmed"}, "Listener " .. listener.name .. ": ")
    end
    return worst or {status = "Healthy", message = condition.message}
  resource.customizations.health.gateway.networking.k8s.io_ListenerSet: *script
  resource.customizations.health.pilotage.dev_PlacementPolicy: *script
  resource.customizations.health.pilotage.dev_TransformPolicy: *script
  resource.customizations.health.pilotage.dev_CertificatePolicy: *script
  resource.customizations.health.pilotage.dev_DNSHealthCheck: *script
  resource.customizations.health.pilotage.dev_RolloutPolicy: *script
  resource.customizations.health.pilotage.dev_Plugin: *script
  resource.customizations.health.pilotage.dev_ManagedZone: *script
