//! The places that a geo code can name.

const CONTINENTS: [&str; 7] = ["AF", "AN", "AS", "EU", "NA", "OC", "SA"];

/// ISO 3166-1. A code that the provider refuses would hold up every change to its host, so we check first.
const COUNTRIES: &str = "\
    AD AE AF AG AI AL AM AO AQ AR AS AT AU AW AX AZ BA BB BD BE BF BG BH BI BJ BL BM BN BO BQ BR BS BT BV BW BY BZ \
    CA CC CD CF CG CH CI CK CL CM CN CO CR CU CV CW CX CY CZ DE DJ DK DM DO DZ EC EE EG EH ER ES ET FI FJ FK FM FO \
    FR GA GB GD GE GF GG GH GI GL GM GN GP GQ GR GS GT GU GW GY HK HM HN HR HT HU ID IE IL IM IN IO IQ IR IS IT JE \
    JM JO JP KE KG KH KI KM KN KP KR KW KY KZ LA LB LC LI LK LR LS LT LU LV LY MA MC MD ME MF MG MH MK ML MM MN MO \
    MP MQ MR MS MT MU MV MW MX MY MZ NA NC NE NF NG NI NL NO NP NR NU NZ OM PA PE PF PG PH PK PL PM PN PR PS PT PW \
    PY QA RE RO RS RU RW SA SB SC SD SE SG SH SI SJ SK SL SM SN SO SR SS ST SV SX SY SZ TC TD TF TG TH TJ TK TL TM \
    TN TO TR TT TV TW TZ UA UG UM US UY UZ VA VC VE VG VI VN VU WF WS YE YT ZA ZM ZW";

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Location {
    /// Wherever no other location applies.
    Default,
    Continent(String),
    Country(String),
}

impl Location {
    /// Reads a code, and adds a note if it is unknown or could mean two places.
    pub(crate) fn parse(code: &str, notes: &mut Vec<String>) -> Option<Self> {
        let code = code.to_ascii_uppercase();
        let continent = |code: &str| CONTINENTS.contains(&code).then(|| Self::Continent(code.to_owned()));
        let country = |code: &str| COUNTRIES.split(' ').any(|c| c == code).then(|| Self::Country(code.to_owned()));
        let location = match code.split_once('-') {
            Some(("GEO", code)) => continent(code),
            Some(("COUNTRY", code)) => country(code),
            _ => continent(&code).or_else(|| country(&code)),
        };
        if location.is_none() {
            notes.push(format!(
                "the geo code {:?} is ignored; use a country such as IE or a continent such as GEO-EU",
                crate::text::excerpt(&code)
            ));
        } else if continent(&code).and(country(&code)).is_some() {
            notes.push(format!("the geo code {code} is read as a continent; write GEO-{code} or COUNTRY-{code}"));
        }
        location
    }

    /// Part of a helper name.
    pub(crate) fn tag(&self) -> String {
        match self {
            Self::Default => "default".into(),
            Self::Continent(code) => format!("continent-{}", code.to_ascii_lowercase()),
            Self::Country(code) => format!("country-{}", code.to_ascii_lowercase()),
        }
    }
}
