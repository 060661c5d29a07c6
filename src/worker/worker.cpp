#include "worker/worker.h"

#include <fmt/ranges.h>

#include <limits>

#include "base/error.h"
#include "base/text.h"
#include "model/protocol.h"
#include "worker/confinement.h"

namespace mlassay {
namespace {

// Valid in Python 2 as well, so that an old interpreter gets to say what it is.
constexpr std::string_view kBootstrap = R"(import sys
if sys.version_info < (3, 6): sys.exit("it is Python %d.%d" % sys.version_info[:2])
sys.path[:] = [sys.argv[1]] + [folder for folder in sys.path if folder]
from mlassay.runner import zygote
sys.path.append(sys.path.pop(0))
zygote.main())";

}  // namespace

Worker::Worker(WorkerSetup setup, std::size_t number)
    : setup_(std::move(setup)),
      area_(setup_.scratch / std::to_string(number)),
      // The mirror keeps the project's name, which may be that of a package.
      mirror_path_(area_ / "mirror" / (setup_.root.has_filename() ? setup_.root.filename() : "root")) {
    fs::create_directories(original_shared_memory_);
}

void Worker::mirror(const MirrorPlan& plan) {
    if (mirror_) return;
    mirrors_.push_back(&mirror_.emplace(plan, mirror_path_));
    for (const auto& [file, text] : setup_.secrets->disguised_files()) {
        const fs::path cover = fmt::format("{}.covers/{}", area_.string(), covers_.size());
        write_file(cover, text);
        covers_.emplace(file, cover);
    }
    if (covers_.empty()) return;
    // One that read source for the engine was started without them.
    session_.reset();
    zygote_.reset();
}

Session& Worker::start_session(const Prelude& prelude) {
    warm_up(prelude);
    session_ = std::make_unique<Session>(*zygote_, *setup_.cancellation, mirror_ ? setup_.secrets : nullptr);
    if (std::exchange(lends_secrets_, false)) hand_over_secrets();
    return *session_;
}

void Worker::hand_over_secrets() {
    Secrets::Variables variables = setup_.secrets->asked_for();
    std::erase_if(variables, [&](const auto& one) { return !setup_.secrets->decoys().contains(one.first); });
    const Limits ample{.seconds = 60, .memory = std::numeric_limits<std::size_t>::max()};
    session_->exchange(as_message(EnvironmentRequest{{variables.begin(), variables.end()}}), ample);
    for (Mirror* mirror : mirrors_) mirror->copy_originals_of_texts();
}

void Worker::end_session() {
    if (!session_) return;
    session_.reset();
    for (Mirror* mirror : mirrors_) mirror->undo_all();
}

void Worker::warm_up(const Prelude& prelude) {
    end_session();
    // The second try leaves out an import that took the whole zygote down.
    for (int tries = 0; tries < 2; ++tries) {
        if (!zygote_ || !zygote_->is_alive()) {
            zygote_.reset();
            preloader_.start_over();
            fs::create_directories(area_ / "compiled");
            zygote_ = std::make_unique<Zygote>(setup_.executable, command(), *setup_.cancellation);
        }
        preloader_.prepare(*zygote_, prelude);
        if (zygote_->is_alive()) break;
    }
    if (!zygote_->is_alive()) {
        const std::vector<std::string> said = read_lines(command().log);
        throw Error("mlassay's runner failed in {}: {}", setup_.python.string(),
                    said.empty() ? "it said nothing" : setup_.secrets->hide(said.back()));
    }
}

void Worker::keep_file_changes() {
    for (Mirror* mirror : mirrors_) mirror->keep_changes();
}

bool Worker::undo_file_changes() {
    bool any = false;
    for (Mirror* mirror : mirrors_) any |= mirror->undo_case();
    return any;
}

std::vector<std::string> Worker::writable() const { return {area_, setup_.cache}; }

ConfinedCommand Worker::command() const {
    ConfinedCommand command{
        {setup_.python, "-c", std::string(kBootstrap), setup_.scratch / "python", setup_.cache / "bytecode"},
        {},
        writable(),
        area_,
        area_.string() + ".log",
        setup_.scratch,
        Mounts{shared_memory_.path(), original_shared_memory_, covers_}};
    command.variables = {
        {"MLASSAY_SCRATCH", setup_.scratch},
        {"MLASSAY_COMPILED", area_ / "compiled"},
        {"TMPDIR", temporary_.path()},
        {"HOME", home_.path()},
        {"PYTHONHASHSEED", "0"},  // the order of a set must not differ between runs
        {"PYTHONIOENCODING", "utf-8:backslashreplace"},
        {"PYTHONOPTIMIZE", ""},  // it would drop every `assert`
        {"PYTHONBREAKPOINT", "0"},
        // The workers are the parallelism, and a thread pool does not survive a fork.
        {"OMP_NUM_THREADS", "1"},
        {"OPENBLAS_NUM_THREADS", "1"},
        {"MKL_NUM_THREADS", "1"},
        // The most that glibc would grow these to. Below them, each case's arrays are given back and paged in again.
        {"MALLOC_MMAP_THRESHOLD_", std::to_string(32 << 20)},
        {"MALLOC_TRIM_THRESHOLD_", std::to_string(64 << 20)},
        {"THP_MEM_ALLOC_ENABLE", "1"},  // PyTorch then gets a large tensor in a few huge pages
        // Each of these would take most of a GPU's memory at once, from the other workers and from the user.
        {"XLA_PYTHON_CLIENT_PREALLOCATE", "false"},
        {"TF_FORCE_GPU_ALLOW_GROWTH", "true"},
        {"CUDA_LAUNCH_BLOCKING", "1"},  // so that a kernel fails at its own line
        // Cached weights load at once, with no attempt to look for newer ones.
        {"HF_HUB_OFFLINE", "1"},
        // Otherwise its import starts a thread that fetches its prices, and then no zygote can hold it.
        {"LITELLM_LOCAL_MODEL_COST_MAP", "True"},
        // The same for pyarrow's allocator, and so for pandas and all that import it.
        {"JE_ARROW_MALLOC_CONF", "background_thread:false"},
        {"MPLBACKEND", "Agg"},
        {"MPLCONFIGDIR", setup_.cache / "matplotlib"},
        {"NUMBA_CACHE_DIR", temporary_.path()},
    };
    command.variables.insert(setup_.secrets->decoys().begin(), setup_.secrets->decoys().end());
    // By their real path, packages installed for the user keep their cached bytecode.
    if (environment_variable("PYTHONUSERBASE").empty())
        command.variables["PYTHONUSERBASE"] = setup_.home->root / ".local";
    std::vector<std::string> search_path;
    for (const std::string& entry : split(environment_variable("PYTHONPATH"), ':')) {
        if (entry.empty()) continue;
        const fs::path folder = fs::weakly_canonical(fs::absolute(entry));
        search_path.push_back(is_inside(folder, setup_.root)
                                  ? (mirror_path_ / folder.lexically_relative(setup_.root)).lexically_normal()
                                  : folder);
    }
    // The session adds these, so that the project's files can't stand in for a module that the runner needs.
    command.variables["MLASSAY_PYTHONPATH"] = fmt::format("{}", fmt::join(search_path, ":"));
    std::erase_if(search_path, [&](const std::string& folder) { return is_inside(folder, mirror_path_); });
    command.variables["PYTHONPATH"] = fmt::format("{}", fmt::join(search_path, ":"));
    return command;
}

Json Worker::surroundings() const {
    return {{"root", setup_.root.string()},
            {"mirror", mirror_path_.string()},
            {"writable", writable()},
            {"kernel_confines", kernel_confines()}};
}

std::optional<std::string> Worker::project_path(const std::string& path) const {
    const fs::path full = fs::path(path).lexically_normal();
    if (!is_inside(full, mirror_path_) || contains(path, "/site-packages/")) return std::nullopt;
    return full.lexically_relative(mirror_path_).string();
}

std::string Worker::without_scratch_paths(std::string message) const {
    message = replace_all(std::move(message), mirror_path_.string() + "/", "");
    message = replace_all(std::move(message), mirror_path_.string(), ".");
    message = replace_all(std::move(message), original_shared_memory_.string(), kSharedMemory);
    message = replace_all(std::move(message), home_.path().string(), "~");
    return replace_all(std::move(message), temporary_.path().string(), "$TMPDIR");
}

}  // namespace mlassay
