#include <CLI/CLI.hpp>

#include <csignal>
#include <iostream>

#include "cli/check/command.h"
#include "cli/help.h"
#include "cli/migrate/move/migrate.h"
#include "cli/migrate/statefulset/grow.h"
#include "cli/migrate/statefulset/recreate.h"
#include "cli/overview/commands.h"
#include "cli/packs/command.h"
#include "cli/report/report_formats.h"
#include "cli/scan/command.h"
#include "cli/setup.h"
#include "cli/status/command.h"
#include "cli/trash/command.h"
#include "policies/values/quantity.h"

namespace stateguard {
namespace {

// Adds a subcommand that runs a `Command` when it is chosen.
template <typename Command>
std::pair<CLI::App*, Command*> AddCommand(CLI::App& app, const char* name, const char* about, int& status) {
  auto command = std::make_shared<Command>();
  CLI::App* subcommand = app.add_subcommand(name, about)->callback([command, &status] { status = Run(*command); });
  return {subcommand, command.get()};
}

void AddCatalogOptions(CLI::App& app, CatalogSources& sources) {
  app.add_option("--config", sources.config, "The settings file")->type_name("FILE");
  app.add_option("--policies", sources.policies, "A folder or file of your own packs")->type_name("PATH");
}

void AddClusterOptions(CLI::App& app, ClusterChoice& choice, const char* namespace_help) {
  app.add_option("--kubeconfig", choice.kubeconfig, "The kubeconfig; by default $KUBECONFIG, or ~/.kube/config")
      ->type_name("FILE");
  app.add_option("--context", choice.context, "The kubeconfig context; by default the current one");
  app.add_option("-n,--namespace", choice.ns, namespace_help);
}

template <typename Duration>
void AddDuration(CLI::App& app, const char* name, Duration& duration, const char* help) {
  const auto set = [&duration, name](const std::string& text) {
    const std::chrono::milliseconds value(ParseDuration(text).value_or(0));
    duration = std::chrono::duration_cast<Duration>(value);
    if (duration.count() <= 0 || value > std::chrono::years(100))
      throw CLI::ValidationError(name, "write a duration such as 90d or 10s");
  };
  app.add_option_function<std::string>(name, set, help)->type_name("DURATION");
}

void AddServe(CLI::App& app, int& status) {
  const auto [serve, command] = AddCommand<ServeCommand>(app, "serve", "Run the webhook", status);
  ServerOptions& server = command->server;
  CertificateOptions& certificates = server.certificates;
  serve->add_option("--listen", server.listen, "Where to serve reviews, over TLS")
      ->type_name("HOST:PORT")
      ->capture_default_str();
  serve->add_option("--metrics-listen", server.metrics_listen, "Where to serve /metrics and the probes, over HTTP")
      ->type_name("HOST:PORT");
  serve
      ->add_option("--kubeconfig", command->kubeconfig,
                   "The kubeconfig for lookups; by default a pod's own credentials, or none")
      ->type_name("FILE");
  AddCatalogOptions(*serve, server.catalog);
  serve
      ->add_option("--last-good", server.last_good,
                   "Keep a copy of the settings and packs here, for a restart while they have a mistake")
      ->type_name("FILE");
  auto* certificate =
      serve->add_option("--tls-cert", certificates.certificate_file, "The certificate, with its intermediates")
          ->type_name("FILE");
  certificate->needs(serve->add_option("--tls-key", certificates.key_file, "The certificate's key")
                         ->type_name("FILE")
                         ->needs(certificate));
  serve->add_option("--ca-file", certificates.ca_file, "Keep this CA in both webhook configurations")
      ->type_name("FILE")
      ->needs(certificate);
  auto* names = serve->add_option("--dns-name", certificates.rotation.names,
                                  "A name or address for the certificate of --cert-secret");
  serve->add_option("--cert-secret", certificates.secret, "Issue and renew certificates in this Secret")
      ->type_name("NAMESPACE/NAME")
      ->excludes(certificate)
      ->needs(names);
  AddDuration(*serve, "--cert-lifetime", certificates.rotation.serving_lifetime,
              "The lifetime of an issued certificate [90d]");
  AddDuration(*serve, "--ca-lifetime", certificates.rotation.ca_lifetime, "The lifetime of an issued CA [3650d]");
  AddDuration(*serve, "--cert-poll", server.certificate_poll, "How often to check the Secret and the CA bundles [10s]");
  serve
      ->add_option("--client-ca", certificates.client_ca_file,
                   "Answer reviews only for clients with a certificate of this CA")
      ->type_name("FILE");
  serve
      ->add_option("--owner-namespace", server.owner_namespace,
                   "Make this namespace own both webhook configurations, so that they are deleted with it")
      ->type_name("NAME");
  serve->add_option("-n,--namespace", server.own_namespace, "stateguard's own namespace, where the trash keeps Secrets")
      ->capture_default_str();
  serve->add_option("--drain-seconds", command->drain_seconds, "How long to go on serving after SIGTERM")
      ->check(CLI::Range(0, 3600))
      ->capture_default_str();
}

void AddCheck(CLI::App& app, int& status) {
  const auto [check, command] =
      AddCommand<CheckCommand>(app, "check", "Judge the change between two sets of manifests", status);
  auto* old_side =
      check->add_option("--old", command->old_side, "Files, folders or - with what is deployed")->type_name("PATH");
  auto* new_side = check->add_option("--new", command->new_side, "Files, folders or - with what is to be applied")
                       ->type_name("PATH");
  auto* git = check->add_option("--git", command->revision, "Compare the work tree with its merge base, both rendered")
                  ->type_name("REVISION")
                  ->excludes(old_side, new_side);
  check->add_option("PATH", command->paths, "With --git: only this part of the repository")->type_name("")->needs(git);
  const auto add_list = [&](const char* name, auto& list, const char* type, const char* help) {
    return check->add_option(name, list, help)->type_name(type)->allow_extra_args(false);
  };
  add_list("--charts", command->render.chart_folders, "DIR", "Charts that releases name, as NAME or NAME-VERSION[.tgz]")
      ->needs(git)
      ->check(CLI::ExistingDirectory);
  check
      ->add_option("--fetch-charts", command->chart_cache,
                   "Fetch charts from the sources that the merge base names, and keep them here")
      ->type_name("DIR")
      ->needs(git);
  check->add_flag("--fetch", command->render.may_fetch, "Let kustomize and helm fetch whatever the change names")
      ->needs(git);
  AddDuration(*check, "--tool-timeout", command->render.time_limit,
              "The time limit for each call of git, kustomize or helm [1m]");
  add_list("--exclude", command->excluded, "GLOB", "Files and folders to skip");
  add_list("--allow", command->allowed, "POLICY[=KIND/NAME]", "Let a planned change pass, with a warning");
  add_list("--fail-on", command->fail_on, "WHAT", "What fails the check, besides a denial")
      ->delimiter(',')
      ->check(CLI::IsMember({"deny", "warn", "unchecked"}));
  check->add_option("--link-base", command->link_base, "In Markdown, link each finding to its file beneath this URL")
      ->type_name("URL");
  check->add_option("--mode", command->mode, "Use this mode instead of the settings' and the namespaces' own")
      ->check(CLI::IsMember({"audit", "warn", "enforce", "strict"}));
  check->add_option("--stdin-path", command->stdin_path, "The file that reports name for standard input")
      ->type_name("PATH");
  auto* objects = check->add_option("--objects", command->objects, "Objects that stand in for the cluster in lookups")
                      ->type_name("PATH");
  check->add_flag("--live", command->live, "Read the old side and the lookups from the cluster")
      ->excludes(old_side, objects, git);
  AddClusterOptions(*check, command->cluster, "The namespace of manifests that name none");
  AddCatalogOptions(*check, command->catalog);
  check->add_option("-o,--output", command->output)->check(CLI::IsMember(kReportFormats))->capture_default_str();
}

void AddScan(CLI::App& app, int& status) {
  const auto [scan, command] =
      AddCommand<ScanCommand>(app, "scan", "Find what has already gone wrong in a cluster", status);
  AddClusterOptions(*scan, command->cluster, "The namespace; by default the context's");
  scan->add_flag("-A,--all-namespaces", command->all_namespaces, "Scan every namespace");
  auto* objects = scan->add_option("--objects", command->objects, "Scan a saved dump instead")->type_name("PATH");
  scan->add_flag("--filesystems", command->filesystems, "Also compare each filesystem with its PVC; needs nodes/proxy")
      ->excludes(objects);
  scan->add_flag("--publish", command->publish, "Also write the findings as policy reports")->excludes(objects);
  scan->add_flag("--exit-zero", command->exit_zero, "Exit 0 whatever it finds, as a CronJob should");
  AddCatalogOptions(*scan, command->catalog);
  scan->add_option("-o,--output", command->output)->check(CLI::IsMember({"text", "json"}))->capture_default_str();
}

void AddOverviews(CLI::App& app, int& status) {
  const auto [history, listed] =
      AddCommand<HistoryCommand>(app, "history", "Show the changes, and what came of each", status);
  history->add_option("KIND/NAME", listed->target, "Only the changes of this object")->type_name("");
  AddClusterOptions(*history, listed->cluster, "The namespace; by default the context's");
  history->add_flag("-A,--all-namespaces", listed->all_namespaces, "List every namespace");
  AddDuration(*history, "--since", listed->since, "Only the changes of this last period, such as 7d");
  history->add_flag("--denied", listed->denied, "Only what was denied, or would be in the mode enforce");
  history->add_flag("--failed", listed->failed, "Only what was ignored, got stuck or took a database down");
  history->add_option("-o,--output", listed->output)->check(CLI::IsMember({"text", "json"}))->capture_default_str();

  const auto [report, reported] =
      AddCommand<ReportCommand>(app, "report", "Print one page with each database, its risks and its changes", status);
  AddClusterOptions(*report, reported->scan.cluster, "The namespace; by default the context's");
  report->add_flag("-A,--all-namespaces", reported->scan.all_namespaces, "Report on every namespace");
  AddDuration(*report, "--since", reported->since, "The period of the changes [7d]");
  AddCatalogOptions(*report, reported->scan.catalog);
  report->add_option("-o,--output", reported->output)->check(CLI::IsMember({"html", "json"}))->capture_default_str();
}

void AddStatus(CLI::App& app, int& status) {
  const auto [show, command] = AddCommand<StatusCommand>(
      app, "status", "Say whether a cluster is guarded, and which namespaces and kinds", status);
  AddClusterOptions(*show, command->cluster, "Where to send the dry run; by default any that is guarded");
  show->add_option("-o,--output", command->output)->check(CLI::IsMember({"text", "json"}))->capture_default_str();
}

void AddPlanOptions(CLI::App& app, PlanOptions& options) {
  AddClusterOptions(app, options.cluster, "The namespace; by default the context's");
  AddCatalogOptions(app, options.catalog);
  app.add_flag("-y,--yes", options.yes, "Do not ask");
  app.add_flag("--dry-run", options.dry_run, "Only show the plan");
  AddDuration(app, "--timeout", options.timeout, "How long to wait for each step [10m]");
}

void AddPlans(CLI::App& app, int& status) {
  const auto [grow, grown] =
      AddCommand<GrowCommand>(app, "grow", "Grow a StatefulSet's disks, with no restart", status);
  grow->add_option("statefulset/NAME", grown->target)->required()->type_name("");
  grow->add_option("--to", grown->size, "The new size, such as 20Gi")->required()->type_name("SIZE");
  grow->add_option("--template", grown->claim_template, "The volumeClaimTemplate to grow, if there are several")
      ->type_name("NAME");
  AddPlanOptions(*grow, grown->options);

  const auto [migrate, moved] = AddCommand<MigrateCommand>(
      app, "migrate", "Move data to another StorageClass, size or name, with downtime", status);
  migrate->add_option("KIND/NAME", moved->target, "A statefulset, a deployment or a pvc")->required()->type_name("");
  auto* storage_class =
      migrate->add_option("--storage-class", moved->storage_class, "The new StorageClass")->type_name("NAME");
  auto* size = migrate->add_option("--size", moved->size, "The new size, larger or smaller")->type_name("SIZE");
  auto* claim_template =
      migrate
          ->add_option("--template", moved->claim_template, "The volumeClaimTemplate or volume, if there are several")
          ->type_name("NAME");
  auto* rename = migrate->add_option("--rename", moved->rename, "Copy nothing, and bind the PVs for this new name")
                     ->type_name("NAME")
                     ->excludes(storage_class, size, claim_template);
  migrate->add_option("--image", moved->image, "An image with rsync and du; by default stateguard's own");
  migrate->add_flag("--abort", moved->abort, "Take back a migration that has not finished")
      ->excludes(storage_class, size, rename);
  AddPlanOptions(*migrate, moved->options);

  const auto [recreate, recreated] = AddCommand<RecreateCommand>(
      app, "recreate", "Apply a StatefulSet whose immutable fields differ, around its running pods", status);
  recreate->add_option("-f,--filename", recreated->file, "The new manifest, or - for standard input")
      ->required()
      ->type_name("FILE");
  AddPlanOptions(*recreate, recreated->options);
}

void AddTrash(CLI::App& app, int& status) {
  CLI::App& trash =
      *app.add_subcommand("trash", "List, restore or erase the PVs of deleted PVCs")->require_subcommand(1);
  const auto [list, listed] = AddCommand<TrashListCommand>(trash, "list", "Show what is kept, and until when", status);
  AddClusterOptions(*list, listed->cluster, "The namespace; by default the context's");
  list->add_flag("-A,--all-namespaces", listed->all_namespaces, "List every namespace");
  list->add_option("-o,--output", listed->output)->check(CLI::IsMember({"text", "json"}))->capture_default_str();

  const auto [restore, restored] =
      AddCommand<TrashRestoreCommand>(trash, "restore", "Bring back a PVC on its old PV, or a Secret", status);
  RestoreRequest& request = restored->request;
  auto* claim = restore->add_option("PVC", request.claim, "The name that the PVC had, or secret/NAME")->type_name("");
  AddClusterOptions(*restore, restored->cluster, "The namespace that the PVC was in; by default the context's");
  auto* volume = restore->add_option("--volume", request.volume, "Which PV, if there are several")->type_name("NAME");
  auto* name = restore->add_option("--as", request.to_name, "Another name for the PVC")->type_name("NAME");
  restore->add_flag("--all", restored->all, "Restore the namespace with all of its PVCs and kept Secrets")
      ->excludes(claim, volume, name);
  restore->add_option("--version", request.version, "Which version of a Secret; by default the latest")
      ->type_name("NAME")
      ->needs(claim);
  restore->add_option("--to-namespace", request.to_ns, "Another namespace for the PVC")->type_name("NAME");
  restore->add_flag("--replace", request.replace,
                    "Take the place of a PVC with that name: keep its PV too, and delete its pods");
  AddDuration(*restore, "--timeout", request.timeout, "How long to wait for the cluster [2m]");

  const auto [expire, expired] =
      AddCommand<TrashExpireCommand>(trash, "expire", "Erase the PVs whose time is up", status);
  AddClusterOptions(*expire, expired->cluster, "The namespace; by default all");
  expire->add_option("--config", expired->config, "The settings file, for the current keepFor")->type_name("FILE");
  expire->add_flag("--dry-run", expired->dry_run, "Only say what would be done");

  const auto [purge, purged] = AddCommand<TrashPurgeCommand>(trash, "purge", "Erase kept PVs now", status);
  auto* purged_claim =
      purge->add_option("PVC", purged->request.claim, "The name that its PVC had, or secret/NAME")->type_name("");
  auto* purged_volume = purge->add_option("--volume", purged->request.volume, "The PV's name")->type_name("NAME");
  purge->add_flag("--all", purged->all, "Erase every kept PV of the cluster, or with -n of that namespace")
      ->excludes(purged_claim, purged_volume);
  AddClusterOptions(*purge, purged->cluster, "The namespace that the PVC was in; by default the context's");
  purge->add_flag("--protected", purged->request.even_protected, "Also erase a PV that is or was protected");
  purge->add_flag("-y,--yes", purged->yes, "Do not ask");
  purge->add_flag("--dry-run", purged->dry_run, "Only show what would be erased");
  AddDuration(*purge, "--timeout", purged->request.timeout, "How long to wait for the disks to go [2m]");

  for (const auto& [command, value] : {std::pair(list, &listed->own_namespace),
                                       {restore, &restored->own_namespace},
                                       {expire, &expired->own_namespace},
                                       {purge, &purged->own_namespace}}) {
    command
        ->add_option("--own-namespace", *value,
                     "Where the trash keeps Secrets; by default where stateguard is installed")
        ->type_name("NAME");
  }
}

void AddPackCommands(CLI::App& app, int& status) {
  const auto [test, tested] = AddCommand<TestCommand>(app, "test", "Run the cases of a pack", status);
  test->add_option("PATH", tested->paths, "Folders or files; by default the built-in packs")->type_name("");
  auto* mutate = test->add_flag("--mutate", tested->mutate, "Also name each clause of a pack that no case depends on");
  test->add_flag("--print-edits", tested->print_edits, "Only print each case's objects, as a line of JSON")
      ->excludes(mutate);

  const auto [explain, explained] =
      AddCommand<ExplainCommand>(app, "explain", "List the policies, or show one with its evidence", status);
  auto* subject =
      explain->add_option("POLICY", explained->subject, "A policy id, a pack, or category:NAME")->type_name("");
  explain->add_option("--config", explained->catalog.config, "The settings file")->type_name("FILE");
  explain->add_option("--policies", explained->catalog.policies, "A folder or file of your own packs")
      ->type_name("PATH")
      ->allow_extra_args(false);
  explain->add_flag("--offline", explained->offline, "Do not ask the cluster for its settings and packs");
  explain
      ->add_option("--kubeconfig", explained->cluster.kubeconfig,
                   "The kubeconfig; by default $KUBECONFIG, or ~/.kube/config")
      ->type_name("FILE");
  explain->add_option("--context", explained->cluster.context, "The kubeconfig context; by default the current one");
  auto* markdown = explain->add_flag("--markdown", explained->markdown, "Print the reference of a pack, or of all");
  explain->add_flag("--index", explained->index, "Print only its table of contents")
      ->needs(markdown)
      ->excludes(subject);

  const auto [schema, described] =
      AddCommand<SchemaCommand>(app, "schema", "Print the JSON Schema of packs, cases or settings", status);
  schema->add_option("FORMAT", described->format)->check(CLI::IsMember({"pack", "cases", "settings"}));
  schema->add_flag("--markdown", described->markdown, "Print a reference of all three");
  schema->add_flag("--markdown-built-in", described->built_in, "Print a reference of what only built-in packs need");
  schema->require_option(1);
}

void AddSetUpCommands(CLI::App& app, int& status) {
  const auto [config, configured] =
      AddCommand<WebhookConfigCommand>(app, "webhook-config", "Print both webhook configurations", status);
  config->add_option("--url", configured->url, "Where the API server reaches `serve`")->type_name("URL");
  config->add_option("--ca-file", configured->ca_file, "The CA of its certificate")->type_name("FILE");
  config->add_option("-n,--namespace", configured->own_namespace, "stateguard's own namespace, which is never guarded")
      ->capture_default_str();
  config
      ->add_option("--protect-group", configured->protect_groups,
                   "An API group in which the protect label holds, in place of the wildcard. Repeat it for more")
      ->type_name("GROUP");
  config->add_flag("--needs", configured->needs, "Print only the rules and permissions that the packs need");
  config->add_flag("--crd", configured->crd, "Print only the CRD of Change, which the history needs")
      ->excludes("--needs");
  AddCatalogOptions(*config, configured->catalog);

  const auto [certs, issued] =
      AddCommand<CertsCommand>(app, "certs", "Make a CA and a serving pair, for running outside a cluster", status);
  certs->add_option("--dir", issued->folder, "Where to write the files")->type_name("DIR")->capture_default_str();
  certs->add_option("--host", issued->hosts, "DNS names or addresses; by default those of loopback");
  certs->add_option("--days", issued->days, "How many days the certificates last")
      ->check(CLI::Range(1, 36500))
      ->capture_default_str();
}

int RunCommandLine(int argc, char** argv) {
  const bool is_plugin = argc > 0 && std::filesystem::path(argv[0]).filename() == "kubectl-stateguard";
  CLI::App app("Stops edits that a database's operator would ignore, stall on, or turn into data loss.",
               is_plugin ? "kubectl stateguard" : "stateguard");
  app.footer(
      "Exit status: 0 if nothing is denied, 1 for a denial or a failed case, 2 for a wrong call or unreadable input.");
  app.set_version_flag("--version", "stateguard " STATEGUARD_VERSION);
  app.require_subcommand(0, 1);
  int status = kExitOk;
  for (const auto add :
       {AddServe, AddCheck, AddScan, AddOverviews, AddStatus, AddPlans, AddTrash, AddPackCommands, AddSetUpCommands})
    add(app, status);
  AddCompletion(app);
  AddExamples(app);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kExitOk : kExitBadInput;
  }
  if (app.get_subcommands().empty()) {
    std::cerr << app.help();
    return kExitBadInput;
  }
  // A full disk must not pass for a clean report. A closed pipe, as with `head`, is not a failure.
  if (!std::cout.flush() && errno != EPIPE)
    throw std::system_error(errno, std::generic_category(), "cannot write the output");
  return status;
}

}  // namespace

}  // namespace stateguard

int main(int argc, char** argv) {
  std::ignore = std::signal(SIGPIPE, SIG_IGN);
  try {
    return stateguard::RunCommandLine(argc, argv);
  } catch (const std::bad_alloc&) {
    std::cerr << "stateguard: out of memory; give it more, or less input at a time\n";
    return stateguard::kExitBadInput;
  } catch (const std::exception& error) {
    std::cerr << "stateguard: " << error.what() << "\n";
    return stateguard::kExitBadInput;
  }
}
