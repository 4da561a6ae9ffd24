use crate::Cause;

/// How many cameras are named for each kind of loss.
const NAMED: usize = 5;

/// What a format cannot hold of a scene.
#[derive(Default)]
pub(crate) struct Losses {
    /// What changes a picture, with the cameras that have it.
    visible: Vec<(&'static str, Vec<usize>)>,
    /// What does not.
    unseen: Vec<&'static str>,
}

impl Losses {
    /// Something of one camera's that changes its picture.
    pub fn add(&mut self, camera: usize, what: &'static str) {
        match self.visible.iter_mut().find(|(kind, _)| *kind == what) {
            Some((_, cameras)) => cameras.push(camera),
            None => self.visible.push((what, vec![camera])),
        }
    }

    /// Something that is left out with no change to where anything lands in a picture.
    pub fn note(&mut self, what: &'static str) {
        if !self.unseen.contains(&what) {
            self.unseen.push(what);
        }
    }

    /// Everything that is lost, or an error if some of it shows and that is not allowed.
    pub fn accept(self, is_lossy: bool) -> Result<Vec<String>, Cause> {
        let describe = |(what, cameras): (&str, Vec<usize>)| {
            let named: Vec<String> = cameras.iter().take(NAMED).map(usize::to_string).collect();
            match cameras.len() {
                1 => format!("{what}, in camera {}", named[0]),
                2..=NAMED => format!("{what}, in cameras {}", named.join(", ")),
                count => {
                    format!("{what}, in cameras {} and {} more", named.join(", "), count - NAMED)
                }
            }
        };
        let visible: Vec<String> = self.visible.into_iter().map(describe).collect();
        if !visible.is_empty() && !is_lossy {
            return Err(Cause::Lossy(visible));
        }
        Ok(visible.into_iter().chain(self.unseen.into_iter().map(String::from)).collect())
    }
}
