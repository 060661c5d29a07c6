#include "subject/workspace.h"

#include <sched.h>

#include <charconv>
#include <set>
#include <thread>

#include "base/error.h"
#include "base/text.h"
#include "media/placeholder.h"
#include "model/protocol.h"
#include "scan/service_clues.h"
#include "services/vocabulary_download.h"
#include "worker/interpreter.h"
#include "worker/python_version.h"

namespace mlassay {
namespace {

constexpr double kOutlineSeconds = 120;
constexpr std::size_t kOutlineMemory = std::size_t{4} << 30U;

/// Of every service's client.
std::set<std::string, std::less<>> methods_of(const Catalogue& catalogue) {
    std::set<std::string, std::less<>> methods;
    for (const Service& service : catalogue.services()) {
        methods.insert(service.general_methods.begin(), service.general_methods.end());
        for (const ServiceCall& call : service.calls) {
            methods.insert(call.method);
            methods.insert(call.aliases.begin(), call.aliases.end());
        }
    }
    return methods;
}

/// What code that calls a service without its client has in its addresses.
std::vector<std::string> address_parts_of(const Catalogue& catalogue) {
    std::vector<std::string> parts;
    for (const Service& service : catalogue.services()) {
        if (!service.host.empty()) parts.push_back(service.host);
        for (const ServiceCall& call : service.calls) {
            if (!address_part(call).empty()) parts.push_back(address_part(call));
        }
    }
    return parts;
}

bool may_hold_annotations(std::string_view text) {
    return contains_any(text, {"mlassay", "annotest"}) &&
           contains_any(text, {"from mlassay", "import mlassay", "from annotest", "import annotest"});
}

bool may_call_service(std::string_view text, const std::set<std::string, std::less<>>& methods,
                      const std::vector<std::string>& addresses) {
    if (std::ranges::any_of(addresses, [&](const std::string& part) { return contains(text, part); })) return true;
    const auto is_in_name = [](char letter) {
        return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == '.';
    };
    for (std::size_t end = text.find('('); end != std::string_view::npos; end = text.find('(', end + 1)) {
        for (std::size_t start = end; start > 0 && is_in_name(text[start - 1]); --start) {
            if (text[start - 1] == '.' && methods.contains(text.substr(start, end - start))) return true;
        }
    }
    return false;
}

bool may_import(std::string_view text, const std::vector<Selection>& selections) {
    return std::ranges::any_of(selections, [&](const Selection& selection) {
        const std::string stem = fs::path(selection.file).stem().string();
        return selection.named_by_user && contains_any(text, {stem + " import", "import " + stem});
    });
}

/// Older ones differ from the engine's own parser in grammar, and in the lines that they give.
bool parses_like_the_engine(const std::string& python_version) {
    constexpr int kOldestMinor = 9;
    int minor = 0;
    if (python_version.starts_with("3."))
        std::from_chars(python_version.data() + 2, python_version.data() + python_version.size(), minor);
    return minor >= kOldestMinor;
}

/// The first exception stops the rest, and is thrown again here.
void for_each_in_parallel(std::size_t count, std::size_t threads,
                          const std::function<void(std::size_t item, std::size_t thread)>& work) {
    std::atomic<std::size_t> next = 0;
    std::vector<std::exception_ptr> failures(threads);
    const auto run = [&](std::size_t thread) {
        try {
            for (std::size_t item = next++; item < count; item = next++) work(item, thread);
        } catch (...) {
            failures[thread] = std::current_exception();
            next = count;
        }
    };
    {
        std::vector<std::jthread> others;
        for (std::size_t thread = 1; thread < threads; ++thread) others.emplace_back(run, thread);
        run(0);
    }
    for (const std::exception_ptr& failure : failures) {
        if (failure) std::rethrow_exception(failure);
    }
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

std::vector<fs::path> catalogue_files(const Settings& settings, const fs::path& root) {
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
    : Workspace(std::move(executable), std::move(root), std::move(settings), cancellation) {
    read(select(selectors));
}

Workspace::Workspace(fs::path executable, fs::path root, Settings settings, const Cancellation& cancellation)
    : settings_(std::move(settings)),
      catalogue_(vocabulary_folders(settings_), catalogue_files(settings_, root)),
      secrets_(environment_variables(), root),
      setup_{std::move(executable),
             find_interpreter(settings_.python, root).path,
             root,
             scratch_.path(),
             user_cache().value_or(scratch_.path()) / "sandbox",
             &cancellation,
             &secrets_,
             &home_plan_},
      folder_(is_inside(fs::current_path(), root) ? relative_to(root, fs::current_path()) : ""),
      python_version_(ask_python_version(setup_)),
      files_(std::move(root), settings_.limits.source.amount()) {
    if (!settings_.fixture_file.empty() && !is_inside(settings_.fixture_file, setup_.root))
        throw Error("the fixture {} is outside the project at {}", settings_.fixture_file.string(),
                    setup_.root.string());
    catalogue_.add_installed(setup_.python);
    fs::create_directories(setup_.cache);
    secrets_.disguise_files(home_plan_);
    // Its start says best what is wrong with an interpreter.
    if (!parses_like_the_engine(python_version_)) bare_worker(0).start_session({});
}

std::vector<fs::path> Workspace::own_catalogues() const { return catalogue_files(settings_, setup_.root); }

const WordIndex& Workspace::words() const {
    std::call_once(has_words_, [this] { words_ = std::make_unique<WordIndex>(files_); });
    return *words_;
}

std::size_t Workspace::jobs() const {
    if (settings_.jobs > 0) return settings_.jobs;
    // Each worker holds a copy of the frameworks, so a large machine's every core would cost too much memory.
    constexpr std::size_t kMost = 8;
    std::size_t processors = std::thread::hardware_concurrency();
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) processors = static_cast<std::size_t>(CPU_COUNT(&allowed));
#endif
    return std::clamp<std::size_t>(processors, 1, kMost);
}

void Workspace::read(std::vector<std::string> files) {
    index_ = index_of(std::move(files));
    add_annotated_services();
}

std::unique_ptr<Index> Workspace::index_of(std::vector<std::string> files) {
    // A thread may have to start an interpreter, which a few files are not worth.
    constexpr std::size_t kFilesPerThread = 16;
    auto index = std::make_unique<Index>(files_, std::move(files), [this](const std::vector<std::string>& batch) {
        std::vector<Outline> outlines(batch.size());
        for_each_in_parallel(
            batch.size(), std::min(jobs(), 1 + (batch.size() / kFilesPerThread)),
            [&](std::size_t item, std::size_t thread) { outlines[item] = outline(batch[item], thread); });
        return outlines;
    });
    for (const auto& [number, worker] : workers_) worker->end_session();
    return index;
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

std::vector<std::string> Workspace::select(const std::vector<Selector>& selectors) {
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
    const auto methods = methods_of(catalogue_);
    const auto addresses = address_parts_of(catalogue_);
    std::vector<std::string> importers;  // which may hand the selection a service's answers
    bool has_service = false;
    for (const std::string& file : find_source_files(root, "")) {
        const std::string text = files_.read(file).bytes;
        const bool calls_service = may_call_service(text, methods, addresses);
        has_service |= calls_service;
        // A class may call a service for whoever is handed its instance.
        if (may_hold_annotations(text) || (calls_service && contains(text, "class "))) files.push_back(file);
        if (may_import(text, selections_)) importers.push_back(file);
    }
    if (has_service) files.insert(files.end(), importers.begin(), importers.end());
    return files;
}

Outline Workspace::outline(const std::string& file, std::size_t worker) {
    cancellation().throw_if_requested();
    const LoadedPython source = files_.read(file);
    if (source.is_too_large) {
        const std::string limit = settings_.limits.source.text();
        return read_outline(
            file, {{"error", fmt::format("it is larger than {}: keep its data in a file of its own", limit)}});
    }
    if (!source.error.empty()) return read_outline(file, {{"error", source.error}});
    if (parses_like_the_engine(python_version_)) {
        if (std::optional<Outline> read = outline_source(file, source.bytes, names_)) return std::move(*read);
    }
    fs::path readable = setup_.root / file;
    if (source.notebook) write_file(readable = scratch_.path() / "notebooks" / file, source.bytes);
    const Json reply = ask_for_tree(readable, worker);
    files_.read(file);  // the survey notices if the interpreter saw another version
    if (member(reply, "by_chance") == true) files_.distrust();
    return read_outline(file, reply, names_);
}

Json Workspace::ask_for_tree(const fs::path& file, std::size_t worker) {
    Worker& reader = bare_worker(worker);
    Session& session = reader.session() != nullptr ? *reader.session() : reader.start_session({});
    std::variant<Json, Death> reply =
        session.exchange(as_message(OutlineRequest{file}),
                         {.seconds = kOutlineSeconds, .memory = kOutlineMemory, .sizes = settings_.limits});
    if (auto* read = std::get_if<Json>(&reply)) {
        return read->contains("broken") ? Json{{"error", "a bug in mlassay: " + text_member(*read, "broken")}}
                                        : std::move(*read);
    }
    const Trace& trace = std::get<Death>(reply).trace;
    reader.end_session();
    files_.distrust();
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
        const ServiceCall* known = catalogue_.call_named(name);  // a framework's name is none
        if (known == nullptr || !known->vocabulary || !known->vocabulary->is_sample()) continue;
        const ServiceCall& call = *known;
        try {
            has_news |= download_vocabulary(call.vocabulary_source, *folder, settings_.limits.file);
        } catch (const Error& error) {
            notes.push_back(fmt::format("the {} could not be downloaded ({}): --offline skips the attempt",
                                        call.vocabulary_source.name, error.what()));
        }
    }
    if (has_news) {
        catalogue_ = Catalogue(vocabulary_folders(settings_), own_catalogues());
        catalogue_.add_installed(setup_.python);
        add_annotated_services();
    }
    return notes;
}

Json Workspace::fixture() const {
    if (settings_.fixture_file.empty()) return {};
    return {{"file", relative_to(setup_.root, settings_.fixture_file)}, {"function", settings_.fixture_function}};
}

Prelude Workspace::prelude_for(const Target& target) const {
    Prelude prelude = target.prelude;
    // A fixture runs first, and may set up or replace any library.
    if (!settings_.fixture_file.empty()) std::erase_if(prelude, [](const PreludeStep& step) { return step.is_other; });
    if (target.has_world()) prelude.push_back({"mlassay.runner.world"});
    if (target.is_network()) {
        for (const char* part : {"observing.studies", "observing.recorder", "cases.data_files"})
            prelude.push_back({fmt::format("mlassay.runner.{}", part)});
    }
    return prelude;
}

Worker& Workspace::worker(std::size_t number) {
    std::call_once(prepared_, [this] {
        mirror_plan_ = plan_mirror(setup_.root, scratch_.path());
        secrets_.disguise_files(mirror_plan_);
        secrets_.read_source(mirror_plan_);
        secrets_.read_source(fmt::format("{} {}", scratch_.path().string(), setup_.python.string()));
        write_placeholders(scratch_.path() / "media");
    });
    Worker& worker = bare_worker(number);
    worker.mirror(mirror_plan_);
    return worker;
}

Worker& Workspace::bare_worker(std::size_t number) {
    std::unique_lock lock(workers_mutex_);
    std::unique_ptr<Worker>& worker = workers_[number];
    lock.unlock();
    if (!worker) worker = std::make_unique<Worker>(setup_, number);
    return *worker;
}

Limits Workspace::limits(Moment deadline) const {
    return {settings_.case_time, std::nullopt, settings_.memory << 20U, deadline, settings_.limits};
}

}  // namespace mlassay
