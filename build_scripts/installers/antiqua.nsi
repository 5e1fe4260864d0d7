; Silent install: /S, with /AllUsers or /CurrentUser, and last /D=FOLDER. Silent uninstall: uninstall.exe /S
Target amd64-unicode
Name "Antiqua"
OutFile "${RESULT}"
SetCompressor lzma
ManifestDPIAware true

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Antiqua"
!define MULTIUSER_EXECUTIONLEVEL Highest
!define MULTIUSER_MUI
!define MULTIUSER_USE_PROGRAMFILES64
!define MULTIUSER_INSTALLMODE_COMMANDLINE
!define MULTIUSER_INSTALLMODE_INSTDIR "Antiqua"
!define MULTIUSER_INSTALLMODE_DEFAULT_REGISTRY_KEY "${UNINSTALL_KEY}"
!define MULTIUSER_INSTALLMODE_DEFAULT_REGISTRY_VALUENAME "InstallLocation"
!define MULTIUSER_INSTALLMODE_INSTDIR_REGISTRY_KEY "${UNINSTALL_KEY}"
!define MULTIUSER_INSTALLMODE_INSTDIR_REGISTRY_VALUENAME "InstallLocation"
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!include MultiUser.nsh
!include MUI2.nsh

!insertmacro MULTIUSER_PAGE_INSTALLMODE
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE "English"

Function .onInit
  ; MultiUser would overwrite the folder that /D gave.
  Var /GLOBAL Given
  StrCpy $Given $INSTDIR
  !insertmacro MULTIUSER_INIT
  ${If} $Given != ""
    StrCpy $INSTDIR $Given
  ${EndIf}
FunctionEnd

Function un.onInit
  StrCpy $Given $INSTDIR
  !insertmacro MULTIUSER_UNINIT
  StrCpy $INSTDIR $Given
FunctionEnd

Section
  ; An upgrade leaves no old library behind. Another program's folder of that name is not ours to remove.
  ${If} ${FileExists} "$INSTDIR\antiqua.exe"
    RMDir /r "$INSTDIR\_internal"
  ${EndIf}
  SetOutPath "$INSTDIR"
  File /r "${FROZEN}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Antiqua.lnk" "$INSTDIR\antiqua-window.exe"
  WriteRegStr SHCTX "Software\Classes\.antiqua" "" "Antiqua.Project"
  WriteRegStr SHCTX "Software\Classes\Antiqua.Project" "" "Antiqua project"
  WriteRegStr SHCTX "Software\Classes\Antiqua.Project\DefaultIcon" "" "$INSTDIR\antiqua-window.exe"
  WriteRegStr SHCTX "Software\Classes\Antiqua.Project\shell\open\command" "" '"$INSTDIR\antiqua-window.exe" "%1"'
  WriteRegStr SHCTX "${UNINSTALL_KEY}" "DisplayName" "Antiqua"
  WriteRegStr SHCTX "${UNINSTALL_KEY}" "DisplayVersion" "${VERSION}"
  WriteRegStr SHCTX "${UNINSTALL_KEY}" "DisplayIcon" "$INSTDIR\antiqua-window.exe"
  WriteRegStr SHCTX "${UNINSTALL_KEY}" "InstallLocation" "$INSTDIR"
  WriteRegStr SHCTX "${UNINSTALL_KEY}" "UninstallString" '"$INSTDIR\uninstall.exe" /$MultiUser.InstallMode'
  WriteRegStr SHCTX "${UNINSTALL_KEY}" "QuietUninstallString" '"$INSTDIR\uninstall.exe" /$MultiUser.InstallMode /S'
SectionEnd

; Only what was installed is removed, so work that someone saved in this folder stays.
Section "Uninstall"
  RMDir /r "$INSTDIR\_internal"
  Delete "$INSTDIR\antiqua.exe"
  Delete "$INSTDIR\antiqua-window.exe"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Antiqua.lnk"
  DeleteRegKey SHCTX "Software\Classes\.antiqua"
  DeleteRegKey SHCTX "Software\Classes\Antiqua.Project"
  DeleteRegKey SHCTX "${UNINSTALL_KEY}"
SectionEnd
