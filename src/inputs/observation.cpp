#include "inputs/observation.h"

#include <fmt/format.h>

#include "base/text.h"
#include "inputs/axes.h"
#include "inputs/misfit.h"
#include "inputs/scaling.h"
#include "inputs/slots.h"
#include "inputs/survey.h"

namespace mlassay {
namespace {

constexpr std::size_t kMostRoots = 4;
constexpr std::size_t kMostUsers = 3;
constexpr std::size_t kMostFlags = 6;
constexpr std::size_t kDeepest = 6;
// Where some arguments were seen, the rest are soon found or not at all.
constexpr int kFewAttempts = 50;

Json examples_within(const Subject& inner, const Target& outer, const Json& built, std::vector<std::string> trail);

/// What the clock cut short must not be remembered, since another target may have the time for it.
Json if_in_time(const Subject& subject, Json result) {
    if (Clock::now() >= subject.end_of_run()) throw OutOfTime("its share of --time ran out: raise --time");
    return result;
}

bool has_empty_tensor(const Json& seen) {
    const Example example{{"call", mapping_of(seen.at("call"))}};
    const std::vector<Side> sides = sides_of(example, tensors_of_call(example));
    return std::ranges::count(sides, 0, &Side::size) > 0;
}

/// A large batch would only slow the first attempts down.
Json with_small_batch(Json seen) {
    Example example{{"call", mapping_of(seen.at("call"))}};
    std::vector<Side> sides = sides_of(example, tensors_of_call(example));
    if (sides.empty() || sides[0].rank < 2 || sides[0].size <= kUsualBatch) return seen;
    std::erase_if(sides, [batch = sides[0].size](const Side& side) { return side.position > 0 || side.size != batch; });
    seen["call"] = resized(example, sides, kUsualBatch).at("call").at("arguments");
    seen.erase("failed_at");
    return seen;
}

/// Several targets may be made by one inner function, as a decorator's are.
std::string key_of(const Target& target, const Clues& clues) {
    return contains(clues.name, "<locals>") ? target.name : target.module.file + "::" + clues.name;
}

class StartFinder {
public:
    /// `trail` has the classes for whose sake this one is looked at.
    StartFinder(Subject& subject, Clues& clues, Attempts& attempts, std::vector<std::string> trail)
        : subject_(subject),
          clues_(clues),
          attempts_(attempts),
          attempt_(attempts.remembering()),
          key_(key_of(subject.target(), clues)),
          class_key_(contains(key_.substr(key_.find("::")), ".") ? before_last_part(key_) : key_),
          trail_(std::move(trail)) {
        trail_.push_back(class_key_);
    }

    /// Throws `OutOfTime`.
    Start run(double share) {
        const Leads leads = survey(subject_, clues_);
        const Json known = subject_.workspace().memo().get("start " + key_, [&] {
            find(leads, share);
            if (!best_.is_testable && attempts_.was_cut_short())
                throw OutOfTime("its share of --time ran out: raise --time");
            return Json{{"example", best_.tried.example}, {"is_testable", best_.is_testable},
                        {"is_inner", best_.is_inner},     {"is_as_seen", best_.is_as_seen},
                        {"origin", best_.origin},         {"shown", shown_}};
        });
        if (!best_.tried.example.is_null()) return best_;
        shown_ = known.at("shown");
        attempts_.start_clock(kNever);
        return {{known.at("example"), outcome_of(known.at("example"), clues_, attempt_)},
                known.at("is_testable"),
                known.at("is_inner"),
                known.at("is_as_seen"),
                known.at("origin")};
    }

    /// With these arguments for its constructor.
    Start run_built(const Json& constructor) {
        attempts_.start_clock(kNever);
        follow({{"constructor", constructor}}, kFewAttempts);
        return best_;
    }

    /// What the roots that were run have shown, of this target and of any other.
    [[nodiscard]] const Json& shown() const { return shown_; }

private:
    void find(const Leads& leads, double share) {
        for (const Json& one : leads.constructions)
            constructions_.push_back({{"constructor", one.at("constructor")}, {"origin", one.at("file")}});
        if (from_roots(leads.roots) || from_own_call() || from_users(leads.users) || from_outer_constructions()) return;
        const Moment end = subject_.end_of_run();
        attempts_.start_clock(end == kNever ? kNever : after_seconds(-seconds_since(end) * share));
        constructions_.resize(std::min<std::size_t>(constructions_.size(), 3));
        if (std::ranges::any_of(constructions_, [&](const Json& one) { return follow(one, kFewAttempts); })) return;
        follow(Json::object(), kMostAttempts);
    }

    /// True once there is a start.
    bool follow(const Json& seen, int most_attempts) {
        Start start = guess_start(clues_, seen, attempt_, most_attempts);
        start.origin = text_member(seen, "origin");
        start.is_as_seen &= seen.contains("failed_at") && start.tried.outcome.kind == Outcome::Kind::slip;
        start.is_inner |= member_or(seen, "is_inner", false);
        if (!start.is_testable && seen.contains("failed_at")) start = as_it_failed(seen, std::move(start));
        const bool is_found = start.tried.outcome.passed() || (start.is_testable && start.is_as_seen);
        if (is_found || best_.tried.example.is_null() || (!best_.is_testable && (start.is_testable || seen.empty())))
            best_ = std::move(start);
        return is_found;
    }

    /// A root's own call is a finding where it failed, and a case made from its sketch fails at the same line.
    Start as_it_failed(const Json& seen, Start otherwise) {
        const BestGuess first = learn(clues_, seen, attempt_, 1);
        const Outcome outcome = attempt_(first.best.example, {.has_values = true});
        const Place place{seen.at("failed_at").at("file"), seen.at("failed_at").at("line")};
        if (!first.is_as_seen || outcome.kind != Outcome::Kind::failed || outcome.place() != place) return otherwise;
        return {{first.best.example, outcome}, true, false, true, otherwise.origin};
    }

    /// Tries the examples of this target, and keeps those of its class's construction for later.
    bool take(const Json& examples, const std::string& origin) {
        std::vector<Json> calls;
        for (Json example : examples) {
            if (!example.contains("origin")) example["origin"] = origin;
            if (example.at("key") == key_ && example.contains("call")) calls.push_back(example);
            if (example.at("key") == class_key_ && !example.contains("call") && !has(constructions_, example))
                constructions_.push_back(example);
        }
        std::ranges::stable_partition(calls, [](const Json& one) { return one.at("is_inner") == false; });
        std::ranges::stable_partition(calls, std::not_fn(has_empty_tensor));
        calls.resize(std::min<std::size_t>(calls.size(), 3));
        attempts_.start_clock(kNever);
        return std::ranges::any_of(
            calls, [&](const Json& one) { return follow(with_small_batch(one), 1) || follow(one, kFewAttempts / 4); });
    }

    bool from_roots(const std::vector<Root>& roots) {
        for (std::size_t i = 0; i < std::min(roots.size(), kMostRoots); ++i) {
            const Root& root = roots[i];
            const std::string origin = fmt::format("{}:{}", root.module.file, root.line);
            // A large model's call is only run where its arguments alone don't give a start.
            for (const std::int64_t most_weights : {kManyWeights, kMostWeights}) {
                const std::string key =
                    fmt::format("root {} {}", root.kind == "script" ? root.module.file : origin, most_weights);
                const Json reply =
                    subject_.workspace().memo().get(key, [&] { return run_root({root, most_weights}, key); });
                for (const Json& example : member(reply, "examples")) shown_.emplace_back(example)["origin"] = origin;
                if (take(member(reply, "examples"), origin)) return true;
                if (member(reply, "skipped_a_call") != true) break;
            }
        }
        return false;
    }

    /// One that outlasts a target's share would be begun by every target and ended by none, so its second run goes on.
    Json run_root(const RootRequest& request, const std::string& key) {
        Memo& memo = subject_.workspace().memo();
        const Moment end = memo.has("cut " + key) ? subject_.end_of_all() : subject_.end_of_run();
        Json reply =
            Clock::now() < subject_.end_of_run() ? subject_.ask_without_import(as_message(request), end) : Json();
        if (!reply.is_null() || Clock::now() < subject_.end_of_run()) return reply;
        memo.get("cut " + key, [] { return Json(); });
        throw OutOfTime("its share of --time ran out: raise --time");
    }

    /// A model's other methods are often parts of its call, and its constructor is the same.
    bool from_own_call() {
        const Target& own = subject_.target();
        const bool is_call = is_models_call(last_part(clues_.name));
        if (is_call || is_one_of(clues_.family, {"", "sklearn"})) return false;
        const Target call = call_of(own.module, before_last_part(clues_.name), own.line, own);
        const Json examples = examples_within(subject_, call, {}, {trail_.begin(), trail_.end() - 1});
        // Its own construction comes first, and goes before the others that are known, being small.
        const std::vector<Json> others = std::exchange(constructions_, {});
        const bool is_found = take(examples, "");
        constructions_.insert(constructions_.end(), others.begin(), others.end());
        const auto is_whole = [&](const Json& one) {
            return is_within(text_member(one, "key"), class_key_) && one.contains("call");
        };
        if (const auto whole = std::ranges::find_if(examples, is_whole);
            whole != examples.end() && !clues_.call.empty())
            lend_input(whole->at("call"));
        return is_found;
    }

    /// What the model is called on is the first guess for its method's first tensor.
    void lend_input(const Json& call) {
        const auto tensor =
            std::find_if(call.begin(), call.end(), [](const Json& one) { return is_a(one, "tensors"); });
        if (tensor != call.end()) clues_.input_of_model = *tensor;
    }

    bool from_users(const std::vector<Target>& users) {
        std::size_t tried = 0;
        for (const Target& user : users) {
            if (has(trail_, before_last_part(user.name)) || trail_.size() > kDeepest || ++tried > kMostUsers) continue;
            if (take(examples_within(subject_, user, {}, trail_), "")) return true;
        }
        return false;
    }

    /// A factory may hand this class to a model that never names it.
    bool from_outer_constructions() {
        std::size_t tried = 0;
        for (const Json& example : Json(shown_)) {
            const std::string key = example.at("key");
            const std::string name = last_part(replace_all(class_key_, "::", "."));
            if (example.contains("call") || example.at("is_inner") == true || has(trail_, key) ||
                !contains(to_text(example.at("constructor")), name + "\"") || ++tried > 2)
                continue;
            const std::size_t separator = key.find("::");
            const Module module = subject_.workspace().words().module_of(key.substr(0, separator));
            const Target outer = call_of(module, key.substr(separator + 2), 1, subject_.target());
            if (take(examples_within(subject_, outer, example.at("constructor"), trail_), "")) return true;
        }
        return false;
    }

    Subject& subject_;
    Clues& clues_;
    Attempts& attempts_;
    Attempt attempt_;
    std::string key_;  // of its examples
    std::string class_key_;
    std::vector<std::string> trail_;
    std::vector<Json> constructions_;
    Json shown_ = Json::array();
    Start best_;
};

/// In either mode, and with each flag of its constructor the other way, since that may bring other layers in.
Json record(const Start& start, const std::string& origin, const Attempt& attempt) {
    std::vector<std::pair<Example, bool>> runs{{start.tried.example, false}, {start.tried.example, true}};
    for (const auto& [name, value] : start.tried.example.at("constructor").at("arguments").items()) {
        if (!value.is_boolean() || runs.size() >= 2 + kMostFlags || start.tried.outcome.is_slow()) continue;
        runs.emplace_back(start.tried.example, false).first["constructor"]["arguments"][name] = !value.get<bool>();
    }
    Json examples = Json::array();
    std::set<std::string> known;
    for (const auto& [example, trains] : runs) {
        const Outcome outcome =
            attempt(example, {.trains = trains,
                              .has_values = !start.tried.outcome.is_slow() && start.tried.outcome.facts.weights > 0,
                              .records = true});
        if (!outcome.passed() && !examples.empty()) continue;
        for (const Json& one : outcome.facts.examples) {
            if (!known.contains(one.at("key"))) examples.emplace_back(one)["origin"] = origin;
        }
        for (const Json& one : examples) known.insert(one.at("key").get<std::string>());
    }
    return examples;
}

/// What the project's code is given while the outer target runs, `built` with these arguments if there are any.
Json examples_within(const Subject& inner, const Target& outer, const Json& built, std::vector<std::string> trail) {
    return inner.workspace().memo().get(fmt::format("within {} {}", outer.name, to_text(built)), [&] {
        Json examples = Json::array();
        try {
            Subject subject(inner.workspace(), inner.worker(), outer,
                            {.end_of_run = inner.end_of_run(), .end_of_all = inner.end_of_all()});
            subject.load(Mode::plain);
            Clues clues = read_clues(subject.ask(as_message(CluesRequest{})));
            Attempts attempts(subject);
            StartFinder finder(subject, clues, attempts, std::move(trail));
            const Start start = built.is_null() ? finder.run(1) : finder.run_built(built);
            if (start.is_testable)
                examples = record(start, start.origin.empty() ? before_last_part(outer.name) : start.origin,
                                  attempts.remembering());
            for (Json example : finder.shown()) {
                example.erase("failed_at");  // that is for the outer target to report
                examples.push_back(std::move(example));
            }
            // NOLINTBEGIN(bugprone-empty-catch): its own test says why it can't be run
        } catch (const Untestable&) {
        } catch (const ImportFailure&) {
        }
        // NOLINTEND(bugprone-empty-catch)
        return if_in_time(inner, std::move(examples));
    });
}

bool has_stand_in(const Example& example) {
    const auto is_stand_in = [](const Json& one) {
        return member(one, "recipe").contains("pass_through") ||
               member(member(member(one, "recipe"), "late"), "kind") == "optimizer";
    };
    return !find_sketches(example, constructor_part(), is_stand_in).empty() ||
           !find_sketches(example, call_part(), is_stand_in).empty();
}

}  // namespace

Start guess_start(const Clues& clues, const Json& seen, const Attempt& attempt, int most_attempts) {
    const Slots slots(clues, seen);
    const Example as_seen = slots.example_of({std::vector<std::size_t>(slots.all().size())});
    const std::optional<Tried> small =
        seen.contains("call") && clues.family == "torch" ? scaled_at_once(as_seen, attempt) : std::nullopt;
    BestGuess guess = small ? BestGuess{*small} : learn(clues, seen, attempt, most_attempts);
    if (guess.best.outcome.kind == Outcome::Kind::too_large) {
        const Tried smaller = scaled_down(guess.best, attempt);
        guess = {smaller};
        if (!smaller.outcome.passed() && smaller.outcome.kind != Outcome::Kind::too_large)
            guess = learn(clues, constructor_of(smaller.example), attempt, most_attempts);
    }
    // Code that speaks of a batch may work for one sample only. The search will report that.
    if (const std::vector<Side> batch = batch_of(guess.best.example);
        guess.best.outcome.kind == Outcome::Kind::failed && !batch.empty() && clues.names_its_batch() &&
        !seen.contains("call")) {
        Example single = resized(guess.best.example, batch, 1);
        if (Outcome outcome = attempt(single, {}); outcome.passed()) guess = {{std::move(single), std::move(outcome)}};
    }
    Start start{.tried = guess.best, .is_inner = has_stand_in(guess.best.example), .is_as_seen = guess.is_as_seen};
    const Outcome::Kind kind = start.tried.outcome.kind;
    if (kind == Outcome::Kind::passed) start.tried = scaled_down(guess.best, attempt);
    start.is_as_seen &= start.tried.example == guess.best.example;
    start.is_testable = kind == Outcome::Kind::passed || kind == Outcome::Kind::slip ||
                        kind == Outcome::Kind::not_finite ||
                        (!seen.contains("call") && has_misfit(guess.best, guess.others, attempt));
    return start;
}

Start find_start(Subject& subject, Clues& clues, Attempts& attempts, double share) {
    return StartFinder(subject, clues, attempts, {}).run(share);
}

}  // namespace mlassay
