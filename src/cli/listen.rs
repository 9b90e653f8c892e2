//! Starting the server, for a contest and for a course.

use super::{Failure, Status, output};
use seedjudge_core::model::{InputError, text::visible_lines};
use seedjudge_server::{
    self as server, Account, PasswordSheet, PublicUrl, Served, ServerError, Service, Store,
};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};

#[derive(clap::Args)]
pub struct ListenArgs {
    /// The address to listen on; 0.0.0.0 lets other computers in
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,
    /// The port to listen on; 0 takes any free one
    #[arg(long, default_value_t = 8080)]
    port: u16,
    /// The address at which browsers find the server, when a proxy stands in front
    #[arg(long)]
    url: Option<PublicUrl>,
}

impl ListenArgs {
    pub fn bind(&self) -> Result<TcpListener, InputError> {
        let address = SocketAddr::new(self.host, self.port);
        TcpListener::bind(address).map_err(|error| {
            InputError::io("listen on", address.to_string().as_ref(), &error)
                .with_hint("choose another --port, or a --host that is this computer's")
        })
    }

    /// `state` says what is served.
    pub fn serve(
        self,
        served: Served<impl Service>,
        listener: TcpListener,
        state: &str,
    ) -> Result<Status, Failure> {
        if let Some(warning) = served.grader.judge.isolation().warning() {
            warn(warning);
        }
        if !self.host.is_loopback() {
            warn("this is plain HTTP, which others on the network may be able to read");
        }
        let address = listener.local_addr().map_err(Failure::fault)?;
        output::print(&format!("{state}\nListening on http://{address}/\n"))?;
        if self.host.is_unspecified() && self.url.is_none() {
            let port = address.port();
            output::remark(&format!(
                "Others go to http://ADDRESS:{port}/, with an address that `hostname -I` shows."
            ));
        }
        server::serve(served, listener, self.url, warn)?;
        Ok(Status::Done)
    }
}

/// For a database that is held in memory.
pub fn hand_out_passwords(accounts: Vec<Account>, store: &Store) -> Result<(), Failure> {
    let sheet = PasswordSheet::draw(accounts);
    sheet.store(store)?;
    let caveat = "These passwords and all that is sent last only until the server is stopped.";
    Ok(output::print(&format!("{}\n{caveat}\n", sheet.table()))?)
}

pub fn warn(text: &str) {
    output::remark(&format!("warning: {}", visible_lines(text)));
}

impl From<ServerError> for Failure {
    fn from(error: ServerError) -> Self {
        match error {
            ServerError::Input(error) => error.into(),
            ServerError::Judge(error) => error.into(),
            other => Self::fault(other),
        }
    }
}
