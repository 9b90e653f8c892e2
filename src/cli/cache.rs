use super::{Failure, Status, output};
use seedjudge_core::cache::Cache;
use seedjudge_core::model::{InputError, Size};

/// Show or clear the cache of builds and executions
///
/// SEEDJUDGE_CACHE moves it, and SEEDJUDGE_CACHE_MIB sets its size cap. Clearing it loses nothing but time.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  seedjudge cache clear")]
pub struct Args {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Print where it is and how large (the default)
    #[command(after_help = "Example:\n  seedjudge cache show")]
    Show,
    /// Delete every entry
    #[command(after_help = "Example:\n  seedjudge cache clear")]
    Clear,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let cache = Cache::open(false);
    let folder = cache.folder().ok_or_else(|| {
        InputError::new("there is no cache, since there is no home folder")
            .with_hint("set SEEDJUDGE_CACHE to a folder")
    })?;
    let entries = cache.entries();
    let size = Size(entries.iter().map(|entry| entry.bytes).sum());
    output::print(&match args.action.unwrap_or(Action::Show) {
        Action::Show => format!(
            "folder   {}\nentries  {}\nsize     {size} of {}\n",
            folder.display(),
            entries.len(),
            Size(Cache::cap())
        ),
        Action::Clear => {
            cache.clear().map_err(|error| InputError::io("clear", folder, &error))?;
            format!("Cleared {size} from {}.\n", folder.display())
        }
    })?;
    Ok(Status::Done)
}
