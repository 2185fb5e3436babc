//! The packs that a client has open: those that it loaded to play, and the projects that it edits.
//!
//! - Both have the same kind of handle, so every operation takes either.
//! - A project can be played only while its rules compile.

use std::collections::BTreeMap;
use std::sync::Arc;

use rulepack_pbs::text;

use super::{Error, ErrorCode, Handle, Handles, Result};
use crate::ide::{Analysis, Project, Session};
use crate::query::QueryError;
use crate::{LivePack, Pack};

#[derive(Debug)]
pub(super) struct OpenPacks {
    playable: Handles<LivePack>,
    projects: BTreeMap<Handle, Session>,
}

impl OpenPacks {
    pub fn new() -> Self {
        Self { playable: Handles::new("pack"), projects: BTreeMap::new() }
    }

    pub fn insert(&mut self, handle: Handle, live: LivePack) {
        self.playable.insert(handle, live);
    }

    /// A pack to play.
    pub fn get(&self, handle: Handle) -> Result<&LivePack> {
        if let Some(session) = self.projects.get(&handle)
            && analysis_of(session)?.pack().rules.is_none()
        {
            return Err(QueryError::RulesHaveErrors.into());
        }
        self.playable.get(handle)
    }

    /// A pack to reload.
    pub fn get_mut(&mut self, handle: Handle) -> Result<&mut LivePack> {
        if self.projects.contains_key(&handle) {
            let reason = text!(
                "this is a project; `edit` reads its files again",
                "esto es un proyecto; `edit` vuelve a leer sus archivos"
            );
            return Err(Error::at(ErrorCode::BadHandle, "pack", reason));
        }
        self.playable.get_mut(handle)
    }

    /// The packs that can be played.
    pub fn values(&self) -> impl Iterator<Item = &LivePack> {
        self.playable.values()
    }

    pub fn remove(&mut self, handle: Handle) -> Result<()> {
        let removed = self.playable.remove(handle);
        if self.projects.remove(&handle).is_some() { Ok(()) } else { removed }
    }

    /// A pack to ask about. Its rules may have errors.
    pub fn pack(&self, handle: Handle) -> Result<&Pack> {
        match self.projects.get(&handle) {
            Some(session) => Ok(analysis_of(session)?.pack()),
            None => Ok(self.playable.get(handle)?.pack()),
        }
    }

    /// A pack to work out edits for.
    pub fn project(&self, handle: Handle) -> Result<Project> {
        if let Some(session) = self.projects.get(&handle) {
            return Ok(Project::already_analysed(analysis_of(session)?));
        }
        let live = self.playable.get(handle)?;
        Ok(Project::new(live.loader().clone(), live.source().clone()))
    }

    /// The saved game of the latest project that has this folder.
    pub fn saved_in(&self, folder: &str) -> Option<&Project> {
        self.projects.values().rev().find(|session| session.folder() == folder).map(Session::saved)
    }

    pub fn session(&self, handle: Handle) -> Result<&Session> {
        self.projects.get(&handle).ok_or_else(|| not_a_project(handle))
    }

    pub fn insert_session(&mut self, handle: Handle, session: Session) {
        if let Some(live) = playable(&session) {
            self.playable.insert(handle, live);
        }
        self.projects.insert(handle, session);
    }

    pub fn edit(&mut self, handle: Handle, texts: BTreeMap<String, Option<String>>) -> Result<()> {
        let session = self.projects.get_mut(&handle).ok_or_else(|| not_a_project(handle))?;
        session.set_texts(texts)?;
        // The compiled rules can be kept only if nothing else holds them. There are none here if they had errors.
        self.playable.remove(handle).ok();
        session.reload();
        if let Some(live) = playable(session) {
            self.playable.insert(handle, live);
        }
        Ok(())
    }
}

fn analysis_of(session: &Session) -> Result<&Arc<Analysis>> {
    session.analysis().map_err(|reason| Error::new(ErrorCode::LoadFailed, reason.clone()))
}

fn playable(session: &Session) -> Option<LivePack> {
    let analysis = session.analysis().ok()?;
    let project = analysis.project();
    LivePack::of_loaded(project.loader().clone(), project.source().clone(), analysis.pack().clone())
}

fn not_a_project(handle: Handle) -> Error {
    let message = text!(
        "no project is open under the handle {handle}; `open_project` gives one",
        "no hay ningún proyecto abierto con el identificador {handle}; `open_project` da uno"
    );
    Error::new(ErrorCode::BadHandle, message)
}
