//! The functions that Kubernetes adds to CEL behave as they do there.

use crate::{assert_all_true, eval};

fn assert_all_fail(sources: &[&str]) {
    for source in sources {
        assert!(matches!(eval(source, &[]), Err(pilotage_engine::cel::EvalError::Run(_))), "{source}");
    }
}

#[test]
fn quantities() {
    assert_all_true(
        "['1.5G', '1.5Gi', '+3', '-.5', '5.', '2e3', '2E-3', '1E', '1Ei', '100n', '0'].all(q, isQuantity(q))
        !['', '-', '.', 'Mi', '1K', '1,5', '1 Gi', '1ki', '1e', '1e1.5', '1.2.3', '--1', '1Gi '].exists(q, isQuantity(q))
        quantity('1Ki') == quantity('1024') && quantity('300M') == quantity('0.3G') && quantity('1') != quantity('1m')
        quantity('1.5Gi').asInteger() == 1610612736 && quantity('1E').asInteger() == 1000000000000000000
        quantity('0.1n') == quantity('1n') && quantity('-1e-100') == quantity('-1n') && quantity('-0') == quantity('0')
        quantity('9Ei').asInteger() == 9223372036854775807 && quantity('-9Ei').asInteger() == -9223372036854775807
        !quantity('1500m').isInteger() && !quantity('9999999999999999999999999999999999999G').isInteger()
        quantity('250m').asApproximateFloat() == 0.25 && math.isInf(quantity('1e400').asApproximateFloat())
        quantity('2k').add(5).sub(quantity('5m')).sub(-1) == quantity('2005.995')
        quantity('1e100').add(0) == quantity('1e100') && quantity('1k').sub(1000) == quantity('0')
        quantity('1Mi').isGreaterThan(quantity('1M')) && quantity('-1e100').isLessThan(quantity('-1n'))
        quantity('1n').compareTo(quantity('1e100')) == -1 && quantity('0').compareTo(quantity('-1e100')) == 1
        sign(quantity('-2')) == -1 && quantity('0Gi').sign() == 0
        ['1Gi', '1.5', '1u', '-7n', '1e60'].all(q, quantity(string(quantity(q))) == quantity(q))
        type(quantity('1')) == kubernetes.Quantity",
        &[],
    );
    assert_all_fail(&["quantity('1K')", "quantity('1m').asInteger()", "quantity('1e100').add(1)", "quantity(1)"]);
}

#[test]
fn versions() {
    assert_all_true(
        "isSemver('1.0.0-rc.1+build') && !['v1.0.0', '1.0', '01.0.0', '1.0.0-01', ' 1.0.0'].exists(v, isSemver(v))
        semver('v1', true) == semver('1.0.0') && semver('01.020.00-rc.1', true) == semver('1.20.0-rc.1')
        !['1.2-rc', '1-rc', '', 'v', 'vv1', '1..2'].exists(v, isSemver(v, true)) && !isSemver('v1', false)
        cel.bind(v, semver('1.22.333'), [v.major(), v.minor(), v.patch()]) == [1, 22, 333]
        semver('1.10.0').isGreaterThan(semver('1.9.0')) && semver('1.0.0-rc.1').isLessThan(semver('1.0.0'))
        semver('1.0.0-rc.10').compareTo(semver('1.0.0-rc.9')) == 1
        semver('1.0.0+a') == semver('1.0.0+b') && semver('1.0.0+a').compareTo(semver('1.0.0+b')) == 0",
        &[],
    );
    assert_all_fail(&[
        "semver('1.0')",
        "semver('1.0.0').isLessThan(quantity('1'))",
        "semver('1.0.0') < semver('2.0.0')",
    ]);
}

#[test]
fn addresses() {
    assert_all_true(
        "!['192.0.2.256', '192.0.2.01', '::ffff:192.0.2.1', 'fe80::1%eth0', '192.0.2', ''].exists(a, isIP(a))
        ip('192.0.2.1').family() == 4 && ip('::1').family() == 6 && string(ip('2001:DB8:0::1')) == '2001:db8::1'
        ip.isCanonical('2001:db8::1') && !ip.isCanonical('2001:DB8::1') && ip('::1') == ip('0::1')
        ['0.0.0.0', '::'].all(a, ip(a).isUnspecified()) && !ip('::1').isUnspecified()
        ['127.9.9.9', '::1'].all(a, ip(a).isLoopback()) && !ip('192.0.2.1').isLoopback()
        ['224.0.0.9', 'ff02::1', 'ff12::1'].all(a, ip(a).isLinkLocalMulticast())
        !['224.0.1.9', 'ff05::1'].exists(a, ip(a).isLinkLocalMulticast())
        ['169.254.0.7', 'febf::1'].all(a, ip(a).isLinkLocalUnicast()) && !ip('fec0::1').isLinkLocalUnicast()
        ['10.0.0.1', '2001:db8::1', 'fd00::1'].all(a, ip(a).isGlobalUnicast())
        !['255.255.255.255', '0.0.0.0', '::1', 'ff00::1', 'fe80::1', '239.0.0.1'].exists(a, ip(a).isGlobalUnicast())
        !['10.0.0.0/33', '::/129', '10.0.0.0', '10.0.0.0/08', '10.0.0.0/+8', '::ffff:1.2.3.4/120'].exists(c, isCIDR(c))
        cidr('10.1.2.3/8').ip() == ip('10.1.2.3') && cidr('10.1.2.3/8').prefixLength() == 8
        cidr('10.1.2.3/8').masked() == cidr('10.0.0.0/8') && cidr('10.1.2.3/8') != cidr('10.0.0.0/8')
        cidr('10.1.2.3/8').containsIP('10.0.0.0') && !cidr('0.0.0.0/0').containsIP(ip('::1'))
        cidr('10.0.0.0/8').containsCIDR('10.9.0.0/16') && !cidr('10.0.0.0/16').containsCIDR(cidr('10.0.0.0/8'))",
        &[],
    );
    assert_all_fail(&["ip('a')", "ip.isCanonical('a')", "cidr('::/0').containsIP('a')", "ip('::1').masked()"]);
}

#[test]
fn urls() {
    assert_all_true(
        "['https://u:p@example.com:1/a?b#c', '/a', 'mailto:a@example.com', 'file:///a', 'a://'].all(u, isURL(u))
        !['', 'a/b', '../a', 'example.com', 'https://a:b:c/', 'https://a b/', '/%zz', 'http://[::1', '/\\n'].exists(u, isURL(u))
        cel.bind(u, url('HTTPS://me@Example.com:443'), [u.getScheme(), u.getHost(), u.getHostname(), u.getPort(), u.getEscapedPath()]) == ['https', 'Example.com:443', 'Example.com', '443', '']
        cel.bind(u, url('http://[::1]:8080/a'), [u.getHost(), u.getHostname(), u.getPort()]) == ['[::1]:8080', '::1', '8080']
        cel.bind(u, url('/a/../b#c?d'), [u.getScheme(), u.getHost(), u.getEscapedPath(), u.getQuery()]) == ['', '', '/a/../b', {}]
        url('/a b/é').getEscapedPath() == '/a%20b/%C3%A9' && url('/a%2Fb').getEscapedPath() == '/a%2Fb'
        url('/?a=1&b=x+y&a=%32&c&&d=1;e').getQuery() == {'a': ['1', '2'], 'b': ['x y'], 'c': ['']}",
        &[],
    );
    assert_all_fail(&["url('a')", "'/a'.getHost()"]);
}

#[test]
fn regular_expressions() {
    assert_all_true(
        r"'a 12 345'.find('[0-9]+') == '12' && 'a'.find('[0-9]+') == ''
        'a 12 345'.findAll('[0-9]+') == ['12', '345'] && 'a'.findAll('b') == []
        ['1 2 3'.findAll(r'\d', 2), '1 2'.findAll(r'\d', 0), '1 2'.findAll(r'\d', -5)] == [['1', '2'], [], ['1', '2']]
        'éa'.findAll('') == ['', '', ''] && matches('Ab', '(?i)^[a-z]+$') && 'é'.matches(r'^\pL$')
        !'é'.matches(r'\w') && !'٣'.matches(r'[\d]') && 'éa'.matches(r'\ba') && 'é'.matches(r'^[\W]$')
        r'\d'.matches(r'^\\d$') && '<a>'.matches(r'^\<a\>$') && 'a'.matches(r'^\w{1,253}$')
        ['^a', 'b$'].all(pattern, 'ab'.matches(pattern))",
        &[],
    );
}

#[test]
fn lists_and_sets() {
    assert_all_true(
        "[].isSorted() && [1, 1, 2].isSorted() && !['b', 'a'].isSorted()
        [].sum() == 0 && [1, 2].sum() == 3 && [0.5, 1.0].sum() == 1.5 && [duration('1m'), duration('1s')].sum() == duration('61s')
        [2, 1, 3].min() == 1 && ['a', 'c', 'b'].max() == 'c'
        [1, 2, 1].indexOf(1) == 0 && [1, 2, 1].lastIndexOf(1) == 2 && [1].indexOf('a') == -1 && [[1], [2]].indexOf([2]) == 1
        [1, 2].first() == optional.of(1) && [1, 2].last() == optional.of(2) && ![].last().hasValue()
        sets.contains([1, 2], [2.0, 2u]) && sets.contains([], []) && !sets.contains([1], [1, 2])
        sets.equivalent([1, 2, 2], [2, 1]) && !sets.equivalent([1, 2], [1]) && !sets.equivalent([1], [1, 2])
        sets.intersects([[1], [2]], [[2]]) && !sets.intersects([1], [])
        input.distinct() == [[1], {'a': 1}] && (input + [[1]]).distinct().size() == 2 && input.flatten()[0] == 1
        jsonpatch.escapeKey('a/b~1') == 'a~1b~01'",
        &[("input", &serde_json::json!([[1], {"a": 1}, [1]]))],
    );
    assert_all_fail(&[
        "[].min()",
        "[1, 'a'].max()",
        "[{}].isSorted()",
        "['a'].sum()",
        "[1, 1.0].sum()",
        "[9223372036854775807, 1].sum()",
    ]);
}
