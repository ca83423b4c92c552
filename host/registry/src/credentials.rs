//! Credentials for a registry, in Docker's formats.

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use docker_credential::{CredentialRetrievalError, DockerCredential};
use pilotage_planner::{ObjectData, OciPrefix, OciReference};
use reqwest::header::HeaderValue;
use serde_json::{Value, json};

/// The login for a registry. The type has no `Debug`, so that it cannot reach a log.
pub struct Credentials {
    login: Option<DockerCredential>,
    /// The advice to give the user if the registry refuses the login.
    pub(crate) fix: String,
}

impl Credentials {
    pub(crate) fn none() -> Self {
        Self { login: None, fix: "check the name, and if it is private set spec.pullSecretRef".to_owned() }
    }

    pub(crate) fn of_password(user: &str, password: &str, fix: String) -> Self {
        Self { login: Some(DockerCredential::UsernamePassword(user.to_owned(), password.to_owned())), fix }
    }

    /// Reads the credentials that `docker login` stored, in its file or in a credential helper. If there are none,
    /// requests are anonymous.
    pub fn of_user(reference: &OciReference) -> Self {
        let registry = reference.registry();
        let key = if registry == "docker.io" { "https://index.docker.io/v1/" } else { registry };
        let found = docker_credential::get_credential(key);
        let problem = match &found {
            // A helper's output may contain secrets, so it is not shown.
            Err(CredentialRetrievalError::HelperFailure { helper, .. }) => format!(" ({helper} has no login for it)"),
            Err(CredentialRetrievalError::HelperCommunicationError) => " (its credential helper does not run)".into(),
            Err(CredentialRetrievalError::ConfigReadError) => " (its config.json is missing or not valid)".into(),
            _ => String::new(),
        };
        Self { login: found.ok(), fix: format!("check the name, and log in with `docker login {registry}`{problem}") }
    }

    /// Reads the most specific entry of a pull Secret that covers `reference`. The error says what is wrong with the
    /// Secret.
    pub(crate) fn of_secret(name: &str, secret: &ObjectData, reference: &OciReference) -> Result<Self, String> {
        let remake = "make it with `kubectl create secret docker-registry`";
        let parse = |key| secret.get(key).and_then(|bytes| serde_json::from_slice::<Value>(bytes).ok());
        let entries = parse(".dockerconfigjson").map(|config| config["auths"].clone()).or_else(|| parse(".dockercfg"));
        let entries = entries.as_ref().and_then(Value::as_object);
        let entries = entries.ok_or_else(|| format!("has no .dockerconfigjson with \"auths\"; {remake}"))?;
        let scoped = entries.iter().filter_map(|(key, entry)| Some((scope(key)?, entry)));
        let fitting = scoped.filter(|(scope, _)| scope.covers(reference));
        let registry = reference.registry();
        let (_, entry) = fitting
            .max_by_key(|(scope, _)| scope.as_ref().len())
            .ok_or_else(|| format!("has no entry for {registry}; {remake} and --docker-server={registry}"))?;
        // Pass on only this entry, because a tenant's `credsStore` or `credHelpers` would name a program to run.
        let mut entry = entry.as_object().cloned().unwrap_or_default();
        entry.retain(|_, value| value != "");
        let config = json!({"auths": {"registry": entry}}).to_string();
        let login = docker_credential::get_credential_from_reader(config.as_bytes(), "registry")
            .map_err(|_| format!("has no valid login in its entry for {registry}; {remake}"))?;
        Ok(Self { login: Some(login), fix: format!("check the name, and the credentials in the Secret {name}") })
    }

    pub(crate) fn basic(&self) -> Option<HeaderValue> {
        let Some(DockerCredential::UsernamePassword(user, password)) = &self.login else { return None };
        authorization("Basic", &STANDARD.encode(format!("{user}:{password}")))
    }

    pub(crate) fn refresh_token(&self) -> Option<&str> {
        if let Some(DockerCredential::IdentityToken(token)) = &self.login { Some(token) } else { None }
    }
}

pub(crate) fn authorization(scheme: &str, secret: &str) -> Option<HeaderValue> {
    let mut value = HeaderValue::try_from(format!("{scheme} {secret}")).ok()?;
    value.set_sensitive(true);
    Some(value)
}

/// Parses a key of `auths` into the prefix that it covers. The key may be written as the URL of the registry's API.
fn scope(key: &str) -> Option<OciPrefix> {
    let key = key.trim_start_matches("https://").trim_start_matches("http://").trim_end_matches('/');
    let api = key.split_once('/').filter(|(_, path)| ["v1", "v2"].contains(path));
    api.map_or(key, |(registry, _)| registry).parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn user(config: Value, reference: &str) -> Result<String, String> {
        let secret =
            ObjectData::of(&json!({"kind": "Secret", "stringData": {".dockerconfigjson": config.to_string()}}));
        match Credentials::of_secret("regcred", &secret, &reference.parse().unwrap())?.login {
            Some(DockerCredential::UsernamePassword(user, _)) => Ok(user),
            _ => Err("no user".into()),
        }
    }

    #[test]
    fn the_longest_key_that_covers_the_repository_wins() {
        let login = |user: &str| json!({"username": user, "password": "p", "auth": ""});
        let config = json!({"auths": {
            "https://index.docker.io/v1/": login("hub"), "r.test": login("all"), "r.test/shop": login("shop"),
        }});
        for (reference, wanted) in [("docker.io/a", "hub"), ("r.test/shop/a", "shop"), ("r.test/shopping", "all")] {
            assert_eq!(user(config.clone(), reference).unwrap(), wanted);
        }
        assert!(user(config, "r.test:5000/shop").unwrap_err().starts_with("has no entry for r.test:5000"));
    }

    #[test]
    fn a_secret_cannot_name_a_credential_helper() {
        let helpers = json!({"r.test": "absent", "registry": "absent"});
        let config = json!({"credHelpers": helpers, "auths": {"r.test": {"username": "u", "password": "p"}}});
        assert_eq!(user(config, "r.test/a").unwrap(), "u");
    }
}
