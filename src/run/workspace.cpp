#include "run/workspace.h"

#include <set>

#include "base/error.h"
#include "base/text.h"
#include "media/placeholder.h"
#include "services/vocabulary_download.h"
#include "worker/interpreter.h"

namespace mlassay {
namespace {

constexpr double kOutlineSeconds = 120;
constexpr std::size_t kOutlineMemory = std::size_t{4} << 30U;

bool is_too_large(const fs::path& file, const SizeLimit& limit) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(file, error);
    return !error && size > limit.amount();
}

/// Whether it may hold annotations, or a class that calls a service for whoever is handed its instance.
bool may_bear_on_others(const fs::path& file, const Catalogue& catalogue, const SizeLimit& limit) {
    const std::string text = is_too_large(file, limit) ? "" : read_file(file).value_or("");
    const auto names_call = [&](const ServiceCall& call) {
        const auto is_named = [&](const std::string& method) { return contains(text, "." + method + "("); };
        const Json& aliases = member(call.settings, "aliases");
        return is_named(call.method) || std::any_of(aliases.begin(), aliases.end(), is_named);
    };
    const auto is_called = [&](const Service& service) {
        return std::ranges::any_of(service.calls, names_call) ||
               std::ranges::any_of(member(service.settings, "general_methods"), [&](const Json& method) {
                   return contains(text, "." + method.get<std::string>() + "(");
               });
    };
    return contains_any(text, {"from mlassay", "import mlassay", "from annotest", "import annotest"}) ||
           (contains(text, "class ") && std::ranges::any_of(catalogue.services(), is_called));
}

std::optional<fs::path> downloads_folder() {
    const std::optional<fs::path> cache = user_cache();
    return cache ? std::optional(*cache / "vocabularies") : std::nullopt;
}

std::vector<fs::path> vocabulary_folders(const Settings& settings) {
    std::vector<fs::path> folders;
    if (!settings.data.empty()) folders.push_back(settings.data);
    if (const std::optional<fs::path> downloads = downloads_folder()) folders.push_back(*downloads);
    return folders;
}

/// Those that the settings name, and those at the project's top.
std::vector<fs::path> own_catalogues(const Settings& settings, const fs::path& root) {
    std::set<fs::path> files;
    for (const fs::path& file : settings.catalogues) files.insert(fs::weakly_canonical(file));
    for (const fs::directory_entry& entry : list_folder(root)) {
        if (entry.path().string().ends_with(".mlassay.toml")) files.insert(fs::weakly_canonical(entry.path()));
    }
    return {files.begin(), files.end()};
}

}  // namespace

Workspace::Workspace(fs::path executable, fs::path root, Settings settings, const std::vector<Selector>& selectors,
                     const Cancellation& cancellation)
    : settings_(std::move(settings)),
      catalogue_(vocabulary_folders(settings_), own_catalogues(settings_, root)),
      setup_{std::move(executable), find_interpreter(settings_.python, root),           root,
             scratch_.path(),       user_cache().value_or(scratch_.path()) / "sandbox", &cancellation},
      folder_(is_inside(fs::current_path(), root) ? relative_to(root, fs::current_path()) : "") {
    if (!settings_.fixture_file.empty() && !is_inside(settings_.fixture_file, root))
        throw Error("the fixture {} is outside the project at {}", settings_.fixture_file.string(), root.string());
    fs::create_directories(setup_.cache);
    workers_[0] = std::make_unique<Worker>(setup_, 0);
    index_ = std::make_unique<Index>(std::move(root), select_files(selectors),
                                     [this](const fs::path& file) { return outline(file); });
    workers_[0]->end_session();
    add_annotated_services();
}

void Workspace::add_annotated_services() {
    std::set<std::string> names;
    for (const auto& [file, outline] : index_->outlines()) {
        for (const Function& function : outline.functions) {
            if (function.marks.has_kind("service")) names.insert(last_part(function.name));
        }
    }
    catalogue_.add_annotated({names.begin(), names.end()});
}

std::vector<std::string> Workspace::select_files(const std::vector<Selector>& selectors) {
    const fs::path& root = setup_.root;
    std::vector<std::string> files;
    for (const Selector& selector : selectors) {
        if (!is_inside(selector.path, root))
            throw Error("`{}` is outside the project at {}", selector.path.string(), root.string());
        const std::string path = relative_to(root, selector.path);
        const bool is_one_file = !is_folder(selector.path);
        for (const std::string& file : is_one_file ? std::vector{path} : find_source_files(root, path)) {
            if (!is_one_file && root / file == settings_.fixture_file) continue;
            selections_.push_back({file, selector.name, is_one_file, selector.may_be_gone});
            files.push_back(file);
        }
    }
    if (std::ranges::find(selectors, root, &Selector::path) != selectors.end()) return files;
    for (const std::string& file : find_source_files(root, "")) {
        if (may_bear_on_others(root / file, catalogue_, settings_.limits.source)) files.push_back(file);
    }
    return files;
}

Json Workspace::outline(const fs::path& file) {
    if (const SizeLimit& limit = settings_.limits.source; is_too_large(file, limit))
        return {{"error", fmt::format("it is larger than {}: keep its data in a file of its own", limit.text())}};
    Worker& reader = *workers_[0];
    Session& session = reader.session() != nullptr ? *reader.session() : reader.start_session({});
    std::variant<Json, Death> reply =
        session.exchange({{"op", "outline"}, {"path", file.string()}},
                         {.seconds = kOutlineSeconds, .memory = kOutlineMemory, .sizes = settings_.limits});
    if (auto* read = std::get_if<Json>(&reply)) {
        return read->contains("broken") ? Json{{"error", "a bug in mlassay: " + text_member(*read, "broken")}}
                                        : std::move(*read);
    }
    const Trace& trace = std::get<Death>(reply).trace;
    reader.end_session();
    if (trace.ending == Ending::lost) return {{"error", trace.detail}};
    return {{"error", "Python's parser broke down on it: " +
                          (trace.output.empty() ? trace.detail : split(trace.output, '\n').back())}};
}

std::vector<std::string> Workspace::fetch_vocabularies(const std::vector<std::string>& calls) {
    const std::optional<fs::path> folder = downloads_folder();
    if (settings_.offline || !folder) return {};
    std::vector<std::string> notes;
    bool has_news = false;
    for (const std::string& name : std::set(calls.begin(), calls.end())) {
        const ServiceCall& call = *catalogue_.call_named(name);
        if (!call.vocabulary || !call.vocabulary->is_sample()) continue;
        try {
            has_news |= download_vocabulary(call.vocabulary_source, *folder, settings_.limits.file);
        } catch (const Error& error) {
            notes.push_back(fmt::format("the {} could not be downloaded ({}): --offline skips the attempt",
                                        call.vocabulary_source.name, error.what()));
        }
    }
    if (has_news) {
        catalogue_ = Catalogue(vocabulary_folders(settings_), own_catalogues(settings_, setup_.root));
        add_annotated_services();
    }
    return notes;
}

Json Workspace::fixture() const {
    if (settings_.fixture_file.empty()) return {};
    return {{"file", relative_to(setup_.root, settings_.fixture_file)}, {"function", settings_.fixture_function}};
}

Worker& Workspace::worker(std::size_t number) {
    std::call_once(prepared_, [this] {
        mirror_plan_ = plan_mirror(setup_.root, scratch_.path());
        write_placeholders(scratch_.path() / "media");
    });
    std::unique_lock lock(workers_mutex_);
    std::unique_ptr<Worker>& worker = workers_[number];
    lock.unlock();
    if (!worker) worker = std::make_unique<Worker>(setup_, number);
    worker->mirror(mirror_plan_);
    return *worker;
}

Limits Workspace::limits(Moment deadline) const {
    return {settings_.case_time, std::nullopt, settings_.memory << 20U, deadline, settings_.limits};
}

}  // namespace mlassay
