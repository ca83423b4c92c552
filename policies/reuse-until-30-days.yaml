# Serves a host with one of the tenant's own certificates until `margin` before its end. A certificate is then issued,
# and takes over once it is there.
apiVersion: pilotage.dev/v1alpha1
kind: CertificatePolicy
metadata:
  name: reuse-until-30-days
spec:
  targetRefs: [{name: web}]
  tick: 1h
  params: {margin: 720h}
  cel:
    variables:
      - name: names
        expression: '[host, "*" + host.substring(host.indexOf("."))]'
      - name: usable
        expression: >-
          certificates.filter(c, sets.intersects(c.dnsNames, variables.names) && c.notAfter - now > duration(params.margin))
    select: 'variables.usable.sortBy(c, c.notAfter).last().optMap(c, {"use": c.name}).orValue({"issue": [host]})'
