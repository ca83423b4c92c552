# The state after step 1.
mailboxes:
  shop/eu: pilotage-67c183a4b8ecc82d7149e0ee
  shop/gb: pilotage-dad0ff76a65cd0d8a8126f63
  shop/na: pilotage-ac32e141e3b7fc7a2a886027
  shop/uk: pilotage-0da17b7b43ecc90504c9879a
problems:
  - "warning: Secret/shop/na: metadata.labels[kuadrant.io/lb-attribute-geo-code]: the geo code NA is read as a continent; write GEO-NA or COUNTRY-NA"
  - 'warning: Secret/shop/uk: metadata.labels[kuadrant.io/lb-attribute-geo-code]: the geo code "UK" is ignored; use a country such as IE or a continent such as GEO-EU'
statuses: {GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}}
