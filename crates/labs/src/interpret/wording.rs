//! The words for each pattern, and for quoting results.

use crate::{ConditionId, judge::Judged};

pub(super) struct Wording {
    pub(super) name: &'static str,
    pub(super) meaning: &'static str,
    pub(super) recommendations: &'static [&'static str],
    /// To ask a doctor.
    pub(super) question: &'static str,
}

/// "Calprotectin: 310 ug/g (range <50)".
pub(super) fn quote(judged: &Judged) -> String {
    let marker = &judged.marker;
    let range = marker
        .reference_range
        .as_ref()
        .filter(|_| marker.bounds.is_some())
        .map_or(String::new(), |range| format!(" (range {range})"));
    format!("{}: {}{range}", marker.label, with_unit(judged))
}

pub(crate) fn with_unit(judged: &Judged) -> String {
    let unit = judged.marker.unit.as_ref().filter(|_| judged.value.magnitude().is_some());
    unit.map_or_else(|| judged.marker.printed.clone(), |unit| format!("{} {unit}", judged.marker.printed))
}

/// The first few items, and how many more there are.
pub(super) fn list(items: impl ExactSizeIterator<Item = String>) -> String {
    const SHOWN: usize = 5;
    let more = items.len().saturating_sub(SHOWN);
    let shown = items.take(SHOWN).collect::<Vec<_>>().join("; ");
    if more == 0 { shown } else { format!("{shown}; and {more} more") }
}

pub(super) fn of(id: ConditionId) -> Wording {
    let (name, meaning, recommendations, question): (_, _, &[_], _) = match id {
        ConditionId::Sibo => (
            "Hydrogen pattern seen in SIBO",
            "A rise of 20 ppm or more by 90 minutes is the usual sign of too many bacteria in the small intestine. A fast-moving gut can give the same curve.",
            &[
                "Go over the result and your symptoms with a doctor before you treat it.",
                "Ask what might lie behind it, since it often returns when the cause is missed.",
            ],
            "Does my breath test fit my symptoms, and is treatment worth trying?",
        ),
        ConditionId::MethaneOvergrowth => (
            "Methane pattern (IMO)",
            "Methane of 10 ppm or more at any time points to an overgrowth of methane makers. It often goes with constipation.",
            &[
                "Go over the result with a doctor, as it is treated differently from hydrogen SIBO.",
                "Note how often you have a bowel movement, and bring that with you.",
            ],
            "Could methane explain my constipation or bloating?",
        ),
        ConditionId::SulfideOvergrowth => (
            "Hydrogen sulfide pattern",
            "One test maker counts 3 ppm or more as positive. No guideline has set a cut-off for this gas.",
            &["Go over the result with a doctor, and mention any diarrhea."],
            "How much weight should we give the hydrogen sulfide result?",
        ),
        ConditionId::SugarMalabsorption => (
            "Poor absorption of the test sugar",
            "With this sugar, a rise of 20 ppm or more at any time means that it was not fully absorbed. This is not a SIBO result.",
            &[
                "Think back to whether you had symptoms during the test. Poor absorption alone is common and harmless.",
                "Ask a doctor or dietitian how much of this sugar you can keep in your diet.",
            ],
            "Do I need to limit this sugar, and by how much?",
        ),
        ConditionId::Inflammation => (
            "Signs of gut inflammation",
            "These markers rise when the gut lining is inflamed. Infection, inflammatory bowel disease and painkillers such as ibuprofen are among the causes.",
            &["See a doctor within days to find the cause.", "Bring a list of your medicines, including painkillers."],
            "Should this be repeated, or do I need a colonoscopy?",
        ),
        ConditionId::Bleeding => (
            "Blood in the stool",
            "The cause is often minor, but polyps, inflammation and bowel cancer can bleed too, so it always needs checking.",
            &[
                "See a doctor within days, even if you feel well.",
                "Get care today if your stool is black or bloody, or if you feel faint.",
            ],
            "Where could the blood be coming from, and do I need a colonoscopy?",
        ),
        ConditionId::PancreaticInsufficiency => (
            "Low pancreatic enzyme output",
            "Elastase under 100 ug/g points to a pancreas that makes too little enzyme, and 100 to 200 is unclear. A watery sample can read falsely low.",
            &["Tell your doctor whether the sample was watery.", "Mention any greasy stools or weight loss."],
            "Should elastase be repeated on a formed stool, and should my pancreas be checked?",
        ),
        ConditionId::BacterialInfection => (
            "A disease-causing bacterium or toxin",
            "These can cause gut infections. A DNA test can also pick up traces that cause no illness, so a doctor needs to weigh your symptoms.",
            &[
                "Show this result to a doctor, who may confirm it with a medical lab.",
                "Drink plenty, wash your hands well, and do not cook for others while you have diarrhea.",
                "Ask before you take anything to stop diarrhea.",
            ],
            "Does this need confirming or treating, and could I pass it on?",
        ),
        ConditionId::HPylori => (
            "H. pylori found",
            "This stomach bacterium can cause ulcers and can be cured. A blood antibody can stay positive after it has gone.",
            &[
                "Book a visit to confirm it with a stool antigen or urea breath test.",
                "Tell your doctor if you take acid-reducing medicine, which can hide it on a test.",
            ],
            "Should we confirm H. pylori, and how will we check that treatment worked?",
        ),
        ConditionId::ParasiteInfection => (
            "A disease-causing parasite",
            "This kind of parasite can cause illness, and prescription medicine treats it.",
            &[
                "See a doctor for treatment rather than treating it yourself.",
                "Mention travel, untreated water, pregnancy or a weak immune system.",
                "Wash your hands well, and ask whether the people you live with need a test.",
            ],
            "Which treatment fits this parasite, and do I need a test afterward?",
        ),
        ConditionId::YeastOvergrowth => (
            "Raised yeast markers",
            "Yeast lives in many healthy guts, and food can raise these markers. They do not prove an infection.",
            &[
                "Weigh this against your symptoms before you act on it.",
                "Tell a doctor if you have had many antibiotics or have a weak immune system.",
            ],
            "Could something other than yeast explain my symptoms?",
        ),
        ConditionId::Dysbiosis => (
            "Several gut bacteria markers out of range",
            "Labs call this dysbiosis. Healthy people vary widely, and no agreed range defines a healthy mix.",
            &[
                "Eat a wide range of plants, and add fiber slowly.",
                "Do not try to treat single bacteria because of this result.",
            ],
            "Do these bacteria results change anything about my care?",
        ),
        ConditionId::IntestinalPermeability => (
            "Raised gut barrier markers",
            "Labs use these as signs of a leakier gut lining. They are research tests, and they do not show a cause.",
            &[
                "Ask a doctor to look for known causes, such as celiac disease or gut inflammation.",
                "Mention alcohol and painkillers such as ibuprofen, which affect the gut lining.",
            ],
            "Could a known gut condition explain these barrier markers?",
        ),
        ConditionId::FoodReactivity => (
            "Raised IgG to some foods",
            "IgG mostly shows which foods you eat often. It does not show that they cause symptoms.",
            &[
                "Keep a food and symptom diary before you cut anything out.",
                "If you test a food, leave out one at a time for a few weeks, then bring it back.",
                "Avoid wide food cuts for a child, in pregnancy or with a history of an eating disorder.",
            ],
            "Could a dietitian help me test foods safely?",
        ),
        ConditionId::CeliacDisease => (
            "Positive celiac antibodies",
            "These antibodies point to celiac disease. A specialist confirms it, usually with a biopsy.",
            &[
                "Keep eating gluten until a doctor tells you to stop. Stopping early can hide the disease on the next tests.",
                "Ask for a referral to a gastroenterologist.",
            ],
            "Do I need a biopsy, and should my close relatives be tested?",
        ),
        ConditionId::IgaDeficiency => (
            "Low total IgA",
            "With little IgA, the usual celiac tests can be negative even when the disease is there.",
            &["Tell your doctor if you get infections often."],
            "With my low IgA, which celiac tests can we rely on?",
        ),
        ConditionId::HistamineIntolerance => (
            "Low DAO, a pattern linked to histamine intolerance",
            "DAO breaks down histamine from food. Many people with no symptoms have a low level too.",
            &[
                "Keep a food and symptom diary to see whether high-histamine foods matter for you.",
                "Ask a doctor to check for other causes before you limit your diet.",
            ],
            "Is a short, supervised low-histamine trial reasonable for me?",
        ),
        ConditionId::MastCellActivation => (
            "Raised mast-cell markers",
            "Mast cells release these. An inherited trait, kidney disease, a recent reaction and mast-cell disorders can all raise them.",
            &[
                "Ask a doctor whether to repeat the test on a day without symptoms.",
                "Call emergency services for throat swelling, wheezing or collapse.",
            ],
            "Should I see an allergist or a blood specialist about this?",
        ),
        ConditionId::IronDeficiencyAnemia => (
            "Anemia with low iron",
            "Low hemoglobin with low iron usually means that blood is being lost or iron is not being absorbed. The cause needs finding.",
            &[
                "See a doctor before you take iron, so that the cause is looked for too.",
                "Mention heavy periods, black stool, weight loss and any painkillers.",
            ],
            "Why am I short of iron, and does my gut need examining?",
        ),
        ConditionId::IronDeficiency => (
            "Low iron",
            "Your iron stores look low. Periods, diet, blood loss from the gut and celiac disease are common causes.",
            &[
                "Ask a doctor why it is low before you take iron.",
                "Keep eating gluten until celiac disease has been considered.",
            ],
            "Why is my iron low, and how should it be replaced?",
        ),
        ConditionId::Anemia => (
            "Low hemoglobin (anemia)",
            "Your blood carries less oxygen than usual. Low iron, low vitamins, blood loss and long illness are among the causes.",
            &[
                "Ask a doctor to find the cause.",
                "Get emergency care for chest pain, fainting or shortness of breath at rest.",
            ],
            "What is causing my anemia?",
        ),
        ConditionId::B12FolateDeficiency => (
            "Low vitamin B12 or folate",
            "Both are needed for blood and nerves. Diet, some medicines and poor absorption in the gut can lower them.",
            &[
                "Tell your doctor of any tingling, numbness or trouble with balance or memory.",
                "Do not take folic acid before a doctor has looked at your B12.",
            ],
            "Why is it low, and do I need tablets or injections?",
        ),
        ConditionId::RaisedInflammationMarkers => (
            "Raised inflammation markers in the blood",
            "These rise with infection or inflammation anywhere in the body. They do not show where it is.",
            &["Tell your doctor of any fever, recent infection, joint pain or weight loss."],
            "Could the inflammation be coming from my gut?",
        ),
        ConditionId::ThyroidOutOfRange => (
            "Thyroid tests out of range",
            "A slow thyroid can cause constipation, and a fast one loose stools. A small change often settles by itself.",
            &["Tell your doctor if you take thyroid medicine or biotin, or could be pregnant."],
            "Could my thyroid explain my symptoms, and when should it be checked again?",
        ),
        ConditionId::LiverTestsRaised => (
            "Raised liver tests",
            "Fatty liver, alcohol, medicines, herbal products, viruses and gallstones can all raise these.",
            &[
                "Bring a list of everything you take, including herbal products.",
                "Get care today if your skin or eyes turn yellow.",
            ],
            "What is raising my liver tests, and should I stop anything that I take?",
        ),
        ConditionId::ElectrolytesOutOfRange => (
            "Blood salts out of range",
            "The heart, muscles and brain depend on these. Diarrhea, vomiting, medicines and kidney problems can shift them.",
            &[
                "Do not try to correct this yourself.",
                "Get emergency care for confusion, fainting, great weakness or an uneven heartbeat.",
            ],
            "Could my symptoms or my medicines be upsetting my blood salts?",
        ),
        ConditionId::ReducedKidneyFunction => (
            "Reduced kidney function",
            "An eGFR under 60 means that the kidneys are filtering slowly. Dehydration can cause it for a time, so it is usually repeated.",
            &["Ask before you take ibuprofen or a similar painkiller."],
            "Is this new, and are my medicines safe for my kidneys?",
        ),
        ConditionId::RaisedBloodSugar => (
            "Blood sugar in the diabetes range",
            "This level is used to diagnose diabetes, usually after a second test. Diabetes can affect digestion.",
            &["Get emergency care for vomiting, drowsiness or fast, deep breathing."],
            "Do I have diabetes, and could it be affecting my gut?",
        ),
    };
    Wording { name, meaning, recommendations, question }
}
