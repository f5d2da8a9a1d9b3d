//! Puts the verb of a `tell` into other forms. Each function takes the text after the subject, such as "hugs Bo", and
//! gives nothing if that may hold a second verb.

/// Common verbs whose past tense follows no rule, as `present:past`.
const IRREGULAR: &str = "be:was bear:bore beat:beat become:became begin:began bend:bent bet:bet bid:bid bind:bound \
    bite:bit blow:blew break:broke bring:brought build:built burst:burst buy:bought cast:cast catch:caught \
    choose:chose cling:clung come:came creep:crept cut:cut deal:dealt dig:dug do:did draw:drew drink:drank \
    drive:drove eat:ate fall:fell feed:fed feel:felt fight:fought find:found flee:fled fling:flung fly:flew \
    forbid:forbade forget:forgot forgive:forgave freeze:froze get:got give:gave go:went grind:ground grow:grew \
    hang:hung have:had hear:heard hide:hid hit:hit hold:held hurt:hurt keep:kept kneel:knelt know:knew lay:laid \
    lead:led leave:left lend:lent let:let light:lit lose:lost make:made mean:meant meet:met pay:paid put:put \
    read:read ride:rode ring:rang rise:rose run:ran say:said see:saw seek:sought sell:sold send:sent set:set \
    shake:shook shoot:shot shut:shut sing:sang sink:sank sit:sat slay:slew sleep:slept slide:slid slink:slunk \
    speak:spoke spend:spent spin:spun spit:spat split:split spread:spread spring:sprang stand:stood steal:stole \
    stick:stuck sting:stung stride:strode strike:struck swear:swore sweep:swept swim:swam swing:swung take:took \
    teach:taught tear:tore tell:told think:thought throw:threw tread:trod wake:woke wear:wore weep:wept win:won \
    write:wrote";

/// "have a word with Bo" for "has a word with Bo".
pub fn infinitive(predicate: &str) -> Option<String> {
    split(predicate).map(|(verb, rest)| verb + rest)
}

/// "had a word with Bo".
pub fn past(predicate: &str) -> Option<String> {
    let (verb, rest) = split(predicate)?;
    let mut irregular = IRREGULAR.split(' ').filter_map(|pair| pair.split_once(':'));
    let verb = match (irregular.find(|(present, _)| *present == verb), verb.strip_suffix('y')) {
        (Some((_, past)), _) => past.to_owned(),
        (_, Some(stem)) if !stem.ends_with(is_vowel) => format!("{stem}ied"),
        _ if verb.ends_with('e') => verb + "d",
        _ => doubled(verb) + "ed",
    };
    Some(verb + rest)
}

/// "having a word with Bo".
pub fn gerund(predicate: &str) -> Option<String> {
    let (verb, rest) = split(predicate)?;
    let stem = match verb.strip_suffix('e') {
        Some(stem) if stem.ends_with('i') => format!("{}y", &stem[..stem.len() - 1]),
        Some(stem) if stem.len() > 1 && !stem.ends_with(is_vowel) => stem.to_owned(),
        _ => doubled(verb),
    };
    Some(format!("{stem}ing{rest}"))
}

/// The verb's plain form, and what follows it.
fn split(predicate: &str) -> Option<(String, &str)> {
    let (verb, rest) = predicate.split_at(predicate.find(' ').unwrap_or(predicate.len()));
    if rest.contains(" and ") || rest.contains(',') || !verb.is_ascii() {
        return None;
    }
    let has_es =
        ["ches", "shes", "sses", "xes", "oes", "zzes"].iter().any(|end| verb.ends_with(end));
    let verb = match verb.strip_suffix('s')? {
        "i" => "be".to_owned(),
        "ha" => "have".to_owned(),
        stem if has_es => stem[..stem.len() - 1].to_owned(),
        stem if stem.len() > 3 && stem.ends_with("ie") => format!("{}y", &stem[..stem.len() - 2]),
        stem => stem.to_owned(),
    };
    Some((verb, rest))
}

fn is_vowel(letter: char) -> bool {
    "aeiou".contains(letter)
}

/// Doubles the last consonant after the one vowel of "hug", or the "l" of "quarrel".
fn doubled(mut verb: String) -> String {
    let letters: Vec<_> = verb.chars().collect();
    if let [.., before, vowel, last] = letters[..]
        && (!is_vowel(before) && is_vowel(vowel) && !is_vowel(last) && !"wxy".contains(last))
        && (verb.matches(is_vowel).count() == 1 || last == 'l')
    {
        verb.push(last);
    }
    verb
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_present_tense_is_put_into_the_other_forms() {
        let verbs = [
            ["has a nap", "have a nap", "had a nap", "having a nap"],
            ["is kind", "be kind", "was kind", "being kind"],
            ["kisses Bo", "kiss Bo", "kissed Bo", "kissing Bo"],
            ["tries it", "try it", "tried it", "trying it"],
            ["ties it", "tie it", "tied it", "tying it"],
            ["dances", "dance", "danced", "dancing"],
            ["goes home", "go home", "went home", "going home"],
            ["hugs Bo", "hug Bo", "hugged Bo", "hugging Bo"],
            ["quarrels", "quarrel", "quarrelled", "quarrelling"],
            ["whispers", "whisper", "whispered", "whispering"],
            ["plays", "play", "played", "playing"],
            ["sees Bo", "see Bo", "saw Bo", "seeing Bo"],
        ];
        for [present, forms @ ..] in verbs {
            assert_eq!([infinitive, past, gerund].map(|form| form(present).unwrap()), forms);
        }
        assert_eq!(["trips and falls", "can swim"].map(infinitive), [None, None]);
    }
}
