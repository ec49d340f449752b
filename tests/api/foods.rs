use crate::harness::Site;
use serde_json::Value;
use std::collections::HashMap;

#[tokio::test]
async fn there_are_800_foods_and_350_have_a_published_rating() {
    let site = Site::start().await;
    let list = site.visitor().get("/api/ui/foods").await.json();
    let foods = list["foods"].as_array().unwrap();
    assert!(foods.len() >= 800);
    assert!(foods.iter().filter(|food| food["basis"] == "published").count() >= 350);
    let level = |id: &str| foods.iter().find(|food| food["id"] == id).unwrap()["level"].as_str().unwrap();
    assert_eq!(["garlic", "cows-milk", "carrots", "eggs"].map(level), ["high", "high", "low", "low"]);
    assert_eq!(site.visitor().get("/api/ui/counts").await.json()["foods"], foods.len());
}

fn rank(level: &Value) -> usize {
    ["low", "moderate", "unknown", "high"].iter().position(|name| level == name).unwrap()
}

fn each(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

#[tokio::test]
async fn no_dish_or_recipe_is_rated_lower_than_its_ingredients_allow() {
    let site = Site::start().await;
    let list = site.visitor().get("/api/ui/foods").await.json();
    let foods: HashMap<_, _> = each(&list["foods"]).map(|food| (&food["id"], food)).collect();
    let dishes: Vec<_> = foods.values().filter(|food| food["ingredients"].is_array()).collect();
    assert!(dishes.len() >= 200 && each(&list["brands"]).count() >= 150);
    for dish in dishes {
        for id in each(&dish["ingredients"]) {
            let part = foods[id];
            assert!(rank(&part["level"]) <= rank(&dish["level"]), "{dish}");
            assert!(each(&part["groups"]).all(|group| each(&dish["groups"]).any(|held| held == group)), "{dish}");
            let stays = !each(&dish["leave_out"]).any(|out| out == id);
            assert!(!stays || dish["as_asked"].is_null() || rank(&part["level"]) <= rank(&dish["as_asked"]), "{dish}");
        }
    }
    for food in foods.values().filter(|food| food["level"] == "moderate" && food["ingredients"].is_null()) {
        assert!(food["limit"]["grams"].is_number(), "{food}");
    }

    let page = site.visitor().get("/api/ui/food-page").await.json();
    assert_eq!(each(&page["recipes"]).count(), 30);
    for recipe in each(&page["recipes"]).filter(|recipe| recipe["low_fodmap"] == true) {
        for line in each(&recipe["ingredients"]) {
            let food = foods[&line["food"]];
            let serving = line["grams"].as_f64().unwrap() / recipe["servings"].as_f64().unwrap();
            let is_within = food["level"] == "moderate" && serving <= food["limit"]["grams"].as_f64().unwrap();
            assert!(food["level"] == "low" || is_within, "{} in {}", food["id"], recipe["id"]);
        }
    }
}

#[tokio::test]
async fn built_in_entries_give_way_to_an_operators_foods() {
    let mut site = Site::on_sqlite();
    let own = "id = 'our-korma', name = 'Chicken korma', category = 'dishes', origin = 'mixed', level = 'unknown', \
        groups = [], basis = 'none', portion = 'Ours.'";
    site.write(
        "data/content/foods/items/dishes.toml",
        format!("food = [{{ {own} }}, {{ id = 'pizza', portion = 'Ours.' }}]"),
    );
    let rice = "food = [{ id = 'white-rice', level = 'high', groups = ['fructans'], swap = 'quinoa' }]";
    site.write("data/content/foods/items/grains.toml", rice);
    site.launch();

    let list = site.visitor().get("/api/ui/foods").await.json();
    let kormas: Vec<_> = each(&list["foods"]).filter(|food| food["name"] == "Chicken korma").collect();
    assert_eq!(kormas.iter().map(|food| &food["id"]).collect::<Vec<_>>(), ["our-korma"]);
    assert_eq!(each(&list["foods"]).find(|food| food["id"] == "pizza").unwrap()["portion"], "Ours.");
    for food in each(&list["foods"]) {
        assert!(food["swap"] != "white-rice", "{food}");
        assert!(food["level"] == "high" || !each(&food["ingredients"]).any(|id| id == "white-rice"), "{food}");
    }
    let menu = site.visitor().get("/api/ui/menu").await.json();
    assert!(each(&menu["foods"]).all(|food| food["id"] != "white-rice"));
}

/// The built-in data passes these same rules at every start.
#[test]
fn data_that_could_give_a_wrong_low_is_refused() {
    for (change, cause) in [
        ("id = 'carrots', basis = 'none'", "a level needs a basis"),
        ("id = 'carrots', basis = 'composition', ciqual = 1", "can clear only animal foods"),
        ("id = 'artichoke', swap = 'nothing'", "no low-FODMAP food with the id nothing"),
        ("id = 'artichoke', swap = 'garlic'", "no low-FODMAP food with the id garlic"),
        ("id = 'artichoke', groups = []", "name their FODMAP groups"),
    ] {
        let site = Site::on_sqlite();
        site.write("data/content/foods/items/vegetables.toml", format!("food = [{{ {change} }}]"));
        let line = site.refusal(&["check"]);
        assert!(line.contains(cause), "{line}");
    }
    for (ingredients, cause) in [
        ("{ text = 'A clove', food = 'garlic' }", "Garlic is not a low-FODMAP food"),
        ("{ text = 'Many', food = 'almonds', grams = 400 }", "within that food's limit"),
        ("{ text = 'Some', food = 'almonds' }", "needs its grams"),
        (
            "{ text = 'A', food = 'almonds', grams = 4 }, { text = 'B', food = 'canned-chickpeas', grams = 4 }",
            "both moderate",
        ),
    ] {
        let site = Site::on_sqlite();
        let recipe = format!("recipe = [{{ id = 'lemon-herb-chicken-tray', ingredients = [{ingredients}] }}]");
        site.write("data/content/foods/recipes.toml", recipe);
        let line = site.refusal(&["check"]);
        assert!(line.contains(cause), "{line}");
    }
}

#[tokio::test]
async fn every_search_entry_leads_to_its_page_and_anchor() {
    let site = Site::start().await;
    let entries = site.visitor().get("/api/ui/search-index").await.json()["entries"].as_array().unwrap().clone();
    let mut pages = HashMap::new();
    for entry in &entries {
        let address = entry["path"].as_str().unwrap();
        let (path, anchor) = address.split_once('#').unwrap_or((address, "main"));
        if !pages.contains_key(path) {
            pages.insert(path, site.visitor().get(path).await);
        }
        // A food's link fills in the search box, and so has no anchor.
        let anchored = entry["kind"] == "Food" || pages[path].text().contains(&format!("id=\"{anchor}\""));
        assert!(pages[path].status == 200 && anchored, "{address}");
    }
    let supplements = site.visitor().get("/api/ui/supplements").await.json()["supplements"].as_array().unwrap().len();
    assert_eq!(entries.iter().filter(|entry| entry["kind"] == "Supplement").count(), supplements);
}
