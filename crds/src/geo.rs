//! The places that a geo code can name.

const CONTINENTS: [&str; 7] = ["AF", "AN", "AS", "EU", "NA", "OC", "SA"];

/// The codes of ISO 3166-1. A code that the provider refuses would block every change to its host, so codes are checked
/// first.
const COUNTRIES: &str = "\
    AD AE AF AG AI AL AM AO AQ AR AS AT AU AW AX AZ BA BB BD BE BF BG BH BI BJ BL BM BN BO BQ BR BS BT BV BW BY BZ \
    CA CC CD CF CG CH CI CK CL CM CN CO CR CU CV CW CX CY CZ DE DJ DK DM DO DZ EC EE EG EH ER ES ET FI FJ FK FM FO \
    FR GA GB GD GE GF GG GH GI GL GM GN GP GQ GR GS GT GU GW GY HK HM HN HR HT HU ID IE IL IM IN IO IQ IR IS IT JE \
    JM JO JP KE KG KH KI KM KN KP KR KW KY KZ LA LB LC LI LK LR LS LT LU LV LY MA MC MD ME MF MG MH MK ML MM MN MO \
    MP MQ MR MS MT MU MV MW MX MY MZ NA NC NE NF NG NI NL NO NP NR NU NZ OM PA PE PF PG PH PK PL PM PN PR PS PT PW \
    PY QA RE RO RS RU RW SA SB SC SD SE SG SH SI SJ SK SL SM SN SO SR SS ST SV SX SY SZ TC TD TF TG TH TJ TK TL TM \
    TN TO TR TT TV TW TZ UA UG UM US UY UZ VA VC VE VG VI VN VU WF WS YE YT ZA ZM ZW";

/// Where a client is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Location {
    /// Every place that no other location covers.
    Default,
    /// A continent, by its two-letter code.
    Continent(String),
    /// A country, by its code in ISO 3166-1.
    Country(String),
}

fn continent(code: &str) -> Option<Location> {
    CONTINENTS.contains(&code).then(|| Location::Continent(code.to_owned()))
}

fn country(code: &str) -> Option<Location> {
    COUNTRIES.split(' ').any(|known| known == code).then(|| Location::Country(code.to_owned()))
}

impl Location {
    /// Reads a geo code, in any case.
    pub fn parse(code: &str) -> Option<Self> {
        let code = code.to_ascii_uppercase();
        match code.split_once('-') {
            Some(("GEO", code)) => continent(code),
            Some(("COUNTRY", code)) => country(code),
            _ => continent(&code).or_else(|| country(&code)),
        }
    }

    /// The warning for a code that is unknown, or could mean two places.
    pub fn warning_for(code: &str) -> Option<String> {
        let code: String = code.to_ascii_uppercase().chars().take(64).collect();
        if Self::parse(&code).is_none() {
            let fix = "use a country such as IE or a continent such as GEO-EU";
            return Some(format!("the geo code {code:?} is ignored; {fix}"));
        }
        let is_ambiguous = continent(&code).and(country(&code)).is_some();
        is_ambiguous.then(|| format!("the geo code {code} is read as a continent; write GEO-{code} or COUNTRY-{code}"))
    }

    /// The location as part of a DNS label.
    pub fn tag(&self) -> String {
        match self {
            Self::Default => "default".into(),
            Self::Continent(code) => format!("continent-{}", code.to_ascii_lowercase()),
            Self::Country(code) => format!("country-{}", code.to_ascii_lowercase()),
        }
    }
}
